"""The titles, keys, labels and workbook names that a writer gives and a reader looks for.

Stored workbooks hold them, so they cannot change. A key finds a sheet under any title.
"""

ABOUT_TITLE, ABOUT_KEY = "About", "about"
CALCULATOR_TITLE, CALCULATOR_KEY = "Calculator", "calculator"
LESSON_TITLE, LESSON_KEY = "Lesson", "lesson"
OPPONENTS_TITLE, OPPONENTS_KEY = "Opponents", "opponents"
RESULTS_TITLE, RESULTS_KEY = "Results", "results"

ALL_CHECKS_LABEL = "All checks"
CALCULATOR_CHECK = "calculator_check"
EXAMPLE_HEADING = "Example"
LESSON_START = "lesson_start"  # names the heading below which a lesson is read
UNIT_HEADER = "Unit"
SETTING_LABELS = {
    "title": "Title",
    "author": "Author",
    "unit": "Unit",
    "accent": "Accent colour",
    "paper": "Paper",
    "layout": "Layout",
    "charts": "Charts",
}


def setting_name(key: str) -> str:
    return f"{ABOUT_KEY}_{key}"
