"""Reads the cells of a file, whichever program saved it. Nothing here knows poker."""
