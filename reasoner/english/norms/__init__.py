"""The duties, permissions and prohibitions of a text, and which of them are opposed.

Two rules seldom word an act alike, so acts are compared by their words and amounts. That proves nothing: it finds the
pairs that are worth a warning.
"""
