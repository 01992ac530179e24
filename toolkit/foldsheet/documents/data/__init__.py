"""Rows for programs, as CSV and JSON, and the study that is written from hand histories."""
