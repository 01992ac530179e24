"""Results as plain text, markdown, CSV and JSON, and one spot in sentences."""
