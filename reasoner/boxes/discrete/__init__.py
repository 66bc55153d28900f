"""Probabilities over propositions: Bayesian networks, and the factored model for stated chances and rule sets."""
