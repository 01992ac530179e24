import gzip
import io
from base64 import b64decode, b64encode

import pytest
from PIL import Image, ImageFile

from foldsheet import FoldsheetError, FoldsheetWarning, limits
from foldsheet.style.logo import logo_from_bytes, read_logo

SQUARE = '<rect id="square" width="9" height="9"/>'


def raster(kind, size=(40, 20), mode="RGB", colour="red", **options):
    saved = io.BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


def svg(inside=SQUARE, size='viewBox="0 0 40 20"', doctype=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{doctype}<svg {names} {size}>{inside}</svg>".encode()


def embedded(content):
    return f'<image href="data:image/png;base64,{b64encode(content).decode()}"/>'


def prepared(data):
    return logo_from_bytes(data, "mark")


def picture_of(data):
    return Image.open(io.BytesIO(prepared(data).data))


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (raster("PNG"), "png"),
        (raster("PNG", mode="P"), "png"),
        (raster("JPEG", mode="CMYK"), "jpeg"),
        (svg(), "svg"),
        (svg().decode().encode("utf-16"), "svg"),
        (gzip.compress(svg(), mtime=0), "svg"),
    ],
    ids=["png", "palette", "cmyk", "svg", "utf-16", "svgz"],
)
def test_the_content_gives_the_kind_and_a_second_reading_changes_nothing(tmp_path, data, kind):
    (tmp_path / "logo.gif").write_bytes(data)
    logo = read_logo(tmp_path / "logo.gif")
    assert (logo.kind, logo.aspect) == (kind, 2)
    assert prepared(logo.data) == logo


class TestRasters:
    def test_a_large_picture_is_shrunk(self):
        assert picture_of(raster("PNG", (2400, 600))).size == (1200, 300)

    def test_a_photograph_is_turned_upright_and_loses_its_exif(self):
        exif = Image.Exif()
        exif[0x0112] = 6  # orientation: a quarter turn
        picture = picture_of(raster("JPEG", exif=exif))
        assert picture.size == (20, 40)
        assert not picture.getexif()

    def test_deep_grey_keeps_its_shade(self):
        assert picture_of(raster("PNG", mode="I;16", colour=257 * 100)).getpixel((0, 0)) == 100

    def test_transparency_is_kept(self):
        picture = picture_of(raster("PNG", transparency=(255, 0, 0)))
        assert picture.getpixel((0, 0)) == (255, 0, 0, 0)


class TestSvg:
    def test_a_size_in_any_units_gives_a_view_box(self):
        logo = prepared(svg(size='width="3in" height="72pt"'))
        assert logo.aspect == 3
        assert b'viewBox="0 0 288 96"' in logo.data

    def test_links_within_the_file_and_embedded_pictures_are_kept(self):
        picture = embedded(raster("PNG"))
        data = prepared(svg(f'{SQUARE}<use xlink:href="#square" fill="url(#a)"/>{picture}')).data
        assert b'xlink:href="#square" fill="url(#a)"' in data
        assert b64encode(raster("PNG")) in data

    def test_plain_entities_are_expanded_as_illustrator_needs(self):
        doctype = '<!DOCTYPE svg [<!ENTITY ink "#123456">]>'
        assert b'fill="#123456"' in prepared(svg('<g fill="&ink;"/>', doctype=doctype)).data

    @pytest.mark.parametrize(
        "inside",
        [
            '<image href="outside.png"/>',
            '<use xlink:href="outside.svg#a"/>',
            '<g fill="url(outside.svg#a)"/>',
            r'<g style="fill: \75rl(outside.svg)"/>',
            '<style>@import "outside.css";</style>',
            '<style>@font-face { src: url("outside.ttf") }</style>',
            "<script>outside()</script>",
            "<foreignObject>outside</foreignObject>",
        ],
    )
    def test_what_would_load_or_run_is_left_out_with_a_warning(self, inside):
        with pytest.warns(FoldsheetWarning, match="The logo mark .* drawn without"):
            data = prepared(svg(inside + SQUARE)).data
        assert b"outside" not in data
        assert b"<rect" in data

    def test_an_svg_within_an_svg_is_cleaned_too(self):
        with pytest.warns(FoldsheetWarning, match=r"without outside\.png"):
            data = prepared(svg(embedded(svg(f'<image href="outside.png"/>{SQUARE}')))).data
        inner = b64decode(data.partition(b"base64,")[2].partition(b'"')[0])
        assert b"outside" not in inner
        assert b"<rect" in inner

    def test_event_handlers_are_dropped(self):
        assert b"onload" not in prepared(svg('<g onload="run()"/>')).data


UNUSABLE = {
    "is empty": b"",
    "is not a PNG, JPEG or SVG": raster("GIF"),
    "is not a PNG, JPEG or SVG picture": b"<html></html>",
    "is a damaged PNG": raster("PNG")[:50],
    "is a damaged JPEG": raster("JPEG")[:200],
    "is damaged": gzip.compress(svg())[:30],
    "is not a sound SVG": svg("<g>"),
    "has no viewBox": svg(size='width="100%"'),
    "has too many shapes": svg('<g id="loop"><use href="#loop"/></g>'),
    "uses XML entities": svg("&b;", doctype='<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>'),
    "uses XML entities that": svg("&a;", doctype='<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]>'),
    "has more than 40,000,000 pixels": raster("PNG", (8000, 5001), mode="1", colour=0),
    "is more than 10 MB": bytes(limits.LOGO_BYTES + 1),
    "unpacks to more than 10 MB": gzip.compress(bytes(limits.LOGO_BYTES + 1)),
}


@pytest.mark.parametrize("fault", UNUSABLE)
def test_an_unusable_logo_is_refused_with_the_mend(fault, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)  # as WeasyPrint leaves it
    with pytest.raises(FoldsheetError, match=f"^The logo mark {fault}.* Export it"):
        prepared(UNUSABLE[fault])


@pytest.mark.parametrize(
    ("name", "fault"), [("absent.png", "does not exist"), (".", "is not a file")]
)
def test_a_bad_path_is_named(tmp_path, name, fault):
    with pytest.raises(FoldsheetError) as refusal:
        read_logo(tmp_path / name)
    assert f"{tmp_path / name} {fault}" in str(refusal.value)
