"""Writes a workbook: its sheets, styles, plots and file."""
