"""What a user sees in an output folder."""

RECORD_NAME = ".foldsheet-written"


def contents(folder):
    """Each file's bytes by its name. Only the record is left out, so stray temporaries show."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD_NAME}
