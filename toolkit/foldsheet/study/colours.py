"""Colours that follow from the accent, and keep text readable whatever it is."""

import colorsys

WHITE = "#ffffff"
COOL = "#1f5fa8"  # for profits, where the accent could be taken for a loss
INK = "#1c2321"
READABLE = 4.5  # the WCAG contrast ratio for body text


def mixed(colour: str, other: str, share_of_other: float) -> str:
    return "#" + "".join(
        f"{round(ours + (theirs - ours) * share_of_other):02x}"
        for ours, theirs in zip(_channels(colour), _channels(other), strict=True)
    )


def tint(colour: str, strength: float) -> str:
    return mixed(WHITE, colour, strength)


def contrast(colour: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def text_on(background: str) -> str:
    return max(WHITE, "#000000", key=lambda text: contrast(text, background))


def readable(colour: str, background: str = WHITE) -> str:
    """The colour itself, or else darkened until it can be read on a light background."""
    shades = (mixed(colour, "#000000", step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, background) >= READABLE)


def is_warm(colour: str) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*_channels(colour))
    return saturation > 0.25 and not 0.18 < hue < 0.85


def _channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour.removeprefix("#")))


def _luminance(colour: str) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (channel / 255 for channel in _channels(colour))
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
