"""Turns a sheet of cells into spots."""
