"""The name that stands in every file that we make, so that we know the file again."""

CREATOR = "foldsheet"
