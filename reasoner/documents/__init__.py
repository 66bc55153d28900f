"""Bytes to sentences with their places: theory files and problem files."""
