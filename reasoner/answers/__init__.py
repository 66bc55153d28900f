"""One module to a feature: its work, beside the result that the user gets."""
