"""Charts for the terminal, and one spot in sentences."""
