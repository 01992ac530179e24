"""The columns and formulas that sheets hold. Writing, reading and auditing all use them."""
