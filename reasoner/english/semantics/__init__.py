"""Syntax trees to discourse structures, and those to formulas."""
