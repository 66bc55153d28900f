"""Formulas as text: the usual notation, in and out, and TPTP."""
