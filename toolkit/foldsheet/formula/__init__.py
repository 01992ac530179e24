"""Expressions and their readings: arrays, spreadsheet formulas, printed maths and JavaScript."""
