"""What can be wrong with a logo."""

EXPORT_AGAIN = "Export it again as a PNG, JPEG or plain SVG."


class UnusableLogoError(Exception):
    """Its message follows the logo's name, as in "is empty", and ends with the mend."""
