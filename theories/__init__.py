"""Ready-made premise files."""
