"""Formulas back to English."""
