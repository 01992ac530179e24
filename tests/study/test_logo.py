import gzip
import io
import re
import sys
from base64 import b64decode, b64encode
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image, ImageFile

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from foldsheet.base import limits
from tests.support.asking import web_page

SQUARE = '<rect id="square" width="9" height="9"/>'


def raster(kind, size=(40, 20), mode="RGB", colour="red", **options):
    saved = io.BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


def svg(inside=SQUARE, size='viewBox="0 0 40 20"', doctype=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{doctype}<svg {names} {size}>{inside}</svg>".encode()


def embedded(content):
    address = f"data:image/png;base64,{b64encode(content).decode()}"
    return f'<image width="40" height="20" href="{address}"/>'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def branded(data, name="mark"):
    """A small study with this logo."""
    Path(name).write_bytes(data)
    return foldsheet.load(logo=name, charts="mdf", bet="pot", equity=0)


def prepared(data, name="mark"):
    """The kind and the bytes of the picture that a web page gets."""
    page = web_page(branded(data, name))
    [(kind, encoded)] = set(re.findall(r"data:image/(\w+);base64,([\w+/=]+)", page))
    return kind, b64decode(encoded)


def picture_of(data):
    return Image.open(io.BytesIO(prepared(data)[1]))


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (raster("PNG"), "png"),
        (raster("PNG", mode="P"), "png"),
        (raster("JPEG", mode="CMYK"), "jpeg"),
        (svg(), "png"),
        (gzip.compress(svg(), mtime=0), "png"),
    ],
    ids=["png", "palette", "cmyk", "svg", "svgz"],
)
def test_the_content_gives_the_kind_and_a_second_reading_changes_nothing(data, kind):
    found, picture = prepared(data, "logo.gif")
    width, height = Image.open(io.BytesIO(picture)).size
    assert (found, width / height) == (kind, 2)
    assert prepared(picture) == (kind, picture)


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

    def test_a_jpeg_becomes_a_png_for_a_workbook(self):
        with ZipFile(foldsheet.build(branded(raster("JPEG")), format="xlsx")[0]) as book:
            starts = {book.read(name)[:4] for name in book.namelist() if "media/" in name}
        assert starts == {b"\x89PNG"}


class TestSvg:
    def test_it_is_drawn_on_a_clear_ground(self):
        picture = picture_of(svg('<rect width="20" height="20" fill="blue"/>'))
        assert picture.size == (1200, 600)
        assert picture.getpixel((590, 590)) == (0, 0, 255, 255)
        assert picture.getpixel((610, 10))[3] == 0

    @pytest.mark.parametrize(
        ("size", "pixels"),
        [('width="3in" height="72pt"', (1200, 400)), ('viewBox="0 0 1 3"', (400, 1200))],
    )
    def test_it_keeps_its_shape(self, size, pixels):
        assert picture_of(svg(size=size)).size == pixels

    def test_an_embedded_picture_is_drawn(self):
        assert picture_of(svg(embedded(raster("PNG")))).getpixel((600, 300)) == (255, 0, 0, 255)

    def test_plain_entities_are_expanded_as_illustrator_needs(self):
        doctype = '<!DOCTYPE svg [<!ENTITY ink "#010203">]>'
        picture = picture_of(svg(f'<g fill="&ink;">{SQUARE}</g>', doctype=doctype))
        assert picture.getpixel((9, 9)) == (1, 2, 3, 255)

    @pytest.mark.parametrize("spelt", [lambda path: path.name, str, lambda path: path.as_uri()])
    def test_a_linked_file_is_refused(self, tmp_path, spelt):
        (photo := tmp_path / "photo.png").write_bytes(raster("PNG"))
        with pytest.raises(FoldsheetError, match=r"linked image .*photo\.png.*Export it as a PNG"):
            branded(svg(f'<image width="9" height="9" href="{spelt(photo)}"/>'))

    def test_a_part_that_cannot_be_drawn_gets_a_warning(self):
        with pytest.warns(FoldsheetWarning, match="The logo mark may look wrong"):
            assert picture_of(svg(f"<foreignObject>words</foreignObject>{SQUARE}")).getbbox()

    def test_without_typst_a_png_is_asked_for(self, monkeypatch):
        monkeypatch.setitem(sys.modules, "typst", None)
        with pytest.raises(FoldsheetError, match=r"The logo mark is an SVG.*Give a PNG"):
            branded(svg())
        assert picture_of(raster("PNG")).size == (40, 20)


UNUSABLE = {
    "is empty": b"",
    "is not a PNG, JPEG or SVG": raster("GIF"),
    "cannot be drawn": b"<html></html>",
    "is a damaged PNG": raster("PNG")[:50],
    "is a damaged JPEG": raster("JPEG")[:200],
    "is damaged": gzip.compress(svg())[:30],
    "cannot be drawn: failed to parse": svg("<g>"),
    "has more than 40,000,000 pixels": raster("PNG", (8000, 5001), mode="1", colour=0),
    "is more than 10 MB": bytes(limits.LOGO_BYTES + 1),
    "unpacks to more than 10 MB": gzip.compress(bytes(limits.LOGO_BYTES + 1)),
}


@pytest.mark.parametrize("fault", UNUSABLE)
def test_an_unusable_logo_is_refused_with_the_mend(fault, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)  # as WeasyPrint leaves it
    with pytest.raises(FoldsheetError, match=f"^The logo mark {fault}.* Export it"):
        branded(UNUSABLE[fault])


@pytest.mark.parametrize(
    ("name", "fault"), [("absent.png", "does not exist"), (".", "is not a file")]
)
def test_a_bad_path_is_named(tmp_path, name, fault):
    with pytest.raises(FoldsheetError) as refusal:
        foldsheet.load(logo=tmp_path / name)
    assert f"{tmp_path / name} {fault}" in str(refusal.value)
