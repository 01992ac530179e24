"""Tournaments: what chips are worth in prize money, and when a short stack should shove."""
