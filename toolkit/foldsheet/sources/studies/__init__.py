"""Reads study files."""
