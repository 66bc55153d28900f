"""The neural models that generate what follows from a sentence. They need the extra `generate`."""
