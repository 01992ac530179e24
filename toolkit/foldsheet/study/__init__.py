"""What a user asks for: a study, the flags laid over it, and its grid of rows."""
