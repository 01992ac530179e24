"""A module for each kind of sheet."""
