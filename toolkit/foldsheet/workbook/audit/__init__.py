"""Finds the damaged formulas, bad inputs and wrong results of a saved workbook."""
