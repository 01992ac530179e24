"""Expressions and their three readings: arrays, spreadsheet formulas and printed maths."""
