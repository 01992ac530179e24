from hypothesis import example, given
from hypothesis import strategies as st

from foldsheet.render.theme import Theme
from foldsheet.study.branding import PrintSettings
from tests.support.colours import READABLE, contrast

WHITE = "#ffffff"
accents = st.integers(0, 0xFFFFFF).map("#{:06x}".format)


def test_contrast_is_that_of_the_accessibility_guidelines():
    assert round(contrast("#000000", WHITE), 2) == 21
    assert round(contrast("#767676", WHITE), 2) == 4.54


@given(accents, st.booleans())
@example("#ffffff", False)
@example("#ffff00", False)
@example("#000000", False)
def test_all_text_is_readable_whatever_the_accent(accent, mono):
    theme = Theme.of(PrintSettings(accent=accent, mono=mono))
    pairs = [
        (theme.lead, theme.highlight),
        *((theme.ink, theme.heat(strength)) for strength in (-1, 0, 1)),
        *(
            (text, ground)
            for text in (theme.ink, theme.muted, theme.lead, theme.second, theme.gain)
            for ground in (WHITE, theme.wash)
        ),
    ]
    assert min(contrast(*pair) for pair in pairs) >= READABLE


@given(accents)
@example("#8a2d3b")
def test_a_loss_is_always_redder_than_a_profit(accent):
    theme = Theme.of(PrintSettings(accent=accent))

    def redness(colour):
        red, green, blue = bytes.fromhex(colour[1:])
        return red - max(green, blue)

    assert redness(theme.second) > 60 > redness(theme.gain)
    assert redness(theme.heat(-1)) > redness(theme.heat(1))
