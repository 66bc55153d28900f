"""Formulas as the lines and questions of a theory, and the symbols that a text's words give them."""
