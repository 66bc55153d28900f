"""Decides rules over named individuals by lazy grounding: only instances that the current model breaks are made."""
