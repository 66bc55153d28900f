"""English: text to formulas."""
