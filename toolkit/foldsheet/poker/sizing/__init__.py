"""The formulas of a sizing report: a spot as played, at each size tried, and its best size."""
