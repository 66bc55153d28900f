"""What follows from a theory that no one premise says."""
