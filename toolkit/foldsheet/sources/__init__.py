"""Reads study files and spot lists."""

from foldsheet.sources.source import read_source, starter_study

__all__ = ["read_source", "starter_study"]
