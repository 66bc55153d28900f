"""Sets: formulas, and what they prove."""
