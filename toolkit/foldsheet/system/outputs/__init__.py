"""Output files that appear whole or not at all, and never take the place of a user's work."""

from foldsheet.system.outputs.folder import Outputs
from foldsheet.system.outputs.names import check_name, safe_file_names

__all__ = ["Outputs", "check_name", "safe_file_names"]
