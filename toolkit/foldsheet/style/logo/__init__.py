"""A coach's logo, checked and made safe to embed anywhere."""

from foldsheet.style.logo.reading import Logo, logo_from_bytes, read_logo

__all__ = ["Logo", "logo_from_bytes", "read_logo"]
