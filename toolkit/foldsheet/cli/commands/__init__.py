"""One module for each command. A function's docstring is its --help."""
