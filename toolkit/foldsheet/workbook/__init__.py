"""Excel workbooks: writing them, reading them back and auditing them."""
