"""Facts from tables: a template is read once, and each row puts its cells into the formulas."""
