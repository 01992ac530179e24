"""The name that stands in every file that we make, so that we know the file again."""

CREATOR = "foldsheet"
WEB_PAGE_OPENING = f"<!doctype html>\n<!-- Made by {CREATOR} -->\n"
