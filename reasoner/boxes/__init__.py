"""Boxes: how probable the open questions are."""
