"""Joins Typst's batches into one PDF, with their tags, links and bookmarks.

Each batch has its own root of pages, of bookmarks and of tags. Those give way to one of each for
the whole file, and every other object is copied under a new number.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial

from foldsheet.files.creator import CREATOR
from foldsheet.printing.engines.links import STAND_IN
from foldsheet.printing.engines.pdf_objects import (
    STREAM,
    ObjectWriter,
    read_objects,
    reference,
    references,
    renumbered,
)
from foldsheet.printing.engines.printout import Rendering

_CATALOG, _INFORMATION, _METADATA, _PAGES, _BOOKMARKS, _TAGS, _DOCUMENT, _FIRST_PAGE = range(1, 9)

_NEIGHBOUR = re.compile(rb"/(Prev|Next) \d+ 0 R")
_TAG_KEY = re.compile(rb"(?<=/StructParent)(s? )(\d+)")
_CELLS = (b"<</Type/StructElem/S/TD", b"<</Type/StructElem/S/TH")
# A cell's id would recur in another batch. Its heading's scope says the same.
_CELL_IDS = re.compile(rb"/ID\(U\w+\)|/Headers\[(?:\(U\w+\) ?)*\]")
_LINK = re.compile(rb"/A<<[^>]*\(%b(\d+)\)>>(.*)/Contents\([^)]*\)" % STAND_IN.encode())


def join(renderings: Iterable[Rendering], pages: int) -> bytes:
    joiner = _Joiner(pages)
    for rendering in renderings:
        joiner.add(rendering.pdf)
    return joiner.finish()


class _Joiner:
    def __init__(self, pages: int) -> None:
        self.pages = range(_FIRST_PAGE, _FIRST_PAGE + pages)
        self.unused_pages = iter(self.pages)
        self.writer = ObjectWriter(reserved=self.pages.stop - 1)
        self.shared: dict[bytes, int] = {}  # so that the logo is stored once
        self.bookmarks: dict[int, bytes] = {}  # those at the top level
        self.tags: list[int] = []  # those at the top level
        self.tags_by_key: list[int] = []  # a page or a link finds its tags by a key
        self.information = self.metadata = b""

    def add(self, pdf: bytes) -> None:
        objects, trailer = read_objects(pdf)
        catalog = objects.pop(reference(trailer, b"Root"))
        self._describe(
            objects.pop(reference(trailer, b"Info")), objects.pop(reference(catalog, b"Metadata"))
        )
        numbers = {
            reference(catalog, b"Pages"): _PAGES,
            reference(catalog, b"Outlines"): _BOOKMARKS,
            reference(catalog, b"StructTreeRoot"): _TAGS,
        }
        pages, _, tags = (objects.pop(number) for number in numbers)
        [document] = references(tags, b"K")
        top_tags = references(objects.pop(document), b"K")
        numbers[document] = _DOCUMENT
        numbers |= zip(references(pages, b"Kids"), self.unused_pages, strict=False)
        self._copy(objects, numbers)
        self.tags += [numbers[number] for number in top_tags]
        self.tags_by_key += [numbers[number] for number in references(tags, b"Nums")]

    def finish(self) -> bytes:
        tops = list(self.bookmarks)
        for index, number in enumerate(tops):
            neighbours = _key(b"Prev", tops[:index][-1:]) + _key(b"Next", tops[index + 1 :][:1])
            self.writer.add(number, b"<<" + neighbours + self.bookmarks[number][2:])
        keyed = b" ".join(b"%d %d 0 R" % pair for pair in enumerate(self.tags_by_key))
        roots = {
            _PAGES: b"/Type/Pages/Count %d/Kids[%b]" % (len(self.pages), _listed(self.pages)),
            _BOOKMARKS: b"/Type/Outlines/Count %d/First %d 0 R/Last %d 0 R"
            % (len(tops), tops[0], tops[-1]),
            _TAGS: b"/Type/StructTreeRoot/K %d 0 R/ParentTree<</Nums[%b]>>" % (_DOCUMENT, keyed),
            _DOCUMENT: b"/Type/StructElem/S/Document/P %d 0 R/K[%b]" % (_TAGS, _listed(self.tags)),
            _CATALOG: b"/Type/Catalog/Pages %d 0 R/Outlines %d 0 R/StructTreeRoot %d 0 R"
            b"/Metadata %d 0 R/Lang(en-GB)/MarkInfo<</Marked true>>"
            b"/ViewerPreferences<</DisplayDocTitle true>>" % (_PAGES, _BOOKMARKS, _TAGS, _METADATA),
        }
        for number, keys in roots.items():
            self.writer.add(number, b"<<%b>>" % keys)
        self.writer.add(_INFORMATION, self.information)
        self.writer.add(_METADATA, self.metadata)
        return self.writer.finish(_CATALOG, _INFORMATION)

    def _describe(self, information: bytes, metadata: bytes) -> None:
        """The file claims to be PDF/UA only if every batch does."""
        head, _, typst = information.rpartition(b"/Creator")
        self.information = b"%b/Creator(%b)/Producer%b" % (head, CREATOR.encode(), typst)
        if not self.metadata or b"<pdfuaid:part>" not in metadata:
            count = rb"<xmpTPg:NPages>\d+</xmpTPg:NPages>"
            self.metadata = re.sub(count, lambda found: b" " * len(found[0]), metadata)

    def _copy(self, objects: dict[int, bytes], numbers: dict[int, int]) -> None:
        number_of = partial(self._number, objects, numbers)
        reference_to = cache(partial(self._reference, objects, numbers))
        first_key = len(self.tags_by_key)
        for old, body in objects.items():
            if body.startswith(_CELLS):
                self.writer.add(number_of(old), renumbered(_CELL_IDS.sub(b"", body), reference_to))
                continue
            if _is_shared(body):
                continue
            body = renumbered(body, reference_to)
            if body.startswith((b"<</Type/Page/", b"<</Type/Annot/")):
                body = _TAG_KEY.sub(lambda key: b"%b%d" % (key[1], int(key[2]) + first_key), body)
                body = _LINK.sub(self._link, body)
            if body.startswith(b"<</Parent %d 0 R" % _BOOKMARKS):
                family, key, title = body.partition(b"/Title")
                self.bookmarks[number_of(old)] = _NEIGHBOUR.sub(b"", family) + key + title
            else:
                self.writer.add(number_of(old), body)

    def _reference(self, objects: dict[int, bytes], numbers: dict[int, int], old: bytes) -> bytes:
        return b"%d 0 R" % self._number(objects, numbers, int(old))

    def _number(self, objects: dict[int, bytes], numbers: dict[int, int], old: int) -> int:
        """An object's new number. A shared one is written now, since its content decides that."""
        if old not in numbers and _is_shared(objects[old]):
            body = renumbered(objects[old], partial(self._reference, objects, numbers))
            if body not in self.shared:
                self.shared[body] = self.writer.new_number()
                self.writer.add(self.shared[body], body)
            numbers[old] = self.shared[body]
        elif old not in numbers:
            numbers[old] = self.writer.new_number()
        return numbers[old]

    def _link(self, found: re.Match[bytes]) -> bytes:
        number, between = int(found[1]), found[2]
        page = self.pages[min(number, len(self.pages)) - 1]
        return b"/Dest[%d 0 R/Fit]%b/Contents(Page %d)" % (page, between, number)


def _is_shared(body: bytes) -> bool:
    """Streams, and the colour spaces that pictures name, may be the same in every batch."""
    return STREAM in body or body.startswith(b"[/ICCBased")


def _listed(numbers: Sequence[int]) -> bytes:
    return b" ".join(b"%d 0 R" % number for number in numbers)


def _key(name: bytes, numbers: Sequence[int]) -> bytes:
    return b"".join(b"/%b %d 0 R" % (name, number) for number in numbers)
