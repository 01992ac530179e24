"""Reads a saved workbook back, with whatever a coach has changed in it."""
