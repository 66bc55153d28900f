"""The deciders: whether formulas can be true together."""
