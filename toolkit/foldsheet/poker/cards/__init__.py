"""Cards, ranges and exact equities."""
