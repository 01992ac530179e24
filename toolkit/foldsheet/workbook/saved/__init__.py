"""Workbooks of ours, as a coach has edited and saved them in any program."""
