"""Sentences to syntax trees."""
