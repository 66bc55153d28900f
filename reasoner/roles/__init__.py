"""What follows from a sentence: proved (`consequences`), and generated (the rest, which needs the extra `generate`)."""
