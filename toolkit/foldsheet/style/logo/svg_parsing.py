"""Parses an SVG, refusing one that is small on disk and vast once expanded."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from foldsheet import limits
from foldsheet.style.logo.faults import EXPORT_AGAIN, UnusableLogoError

SVG = "http://www.w3.org/2000/svg"
XLINK = "http://www.w3.org/1999/xlink"
MOST_SHAPES = 50_000
DEEPEST_NESTING = 60

_PREFIXES = {"": "", SVG: "", XLINK: "xlink:", "http://www.w3.org/XML/1998/namespace": "xml:"}
FOREIGN = "foreign:"  # the prefix given to names from any other namespace


def parse_svg(data: bytes) -> Element:
    """A tree with names as they are usually written: "path", "xlink:href"."""
    references = data.count(b"&")
    expansion = UnusableLogoError(
        f"uses XML entities that cannot safely be expanded. {EXPORT_AGAIN}"
    )

    def check_entity(_name: str, is_parameter: bool, text: str | None, *_: object) -> None:
        # Illustrator names its namespaces and styles with entities, so plain ones must pass.
        is_plain = text is not None and not is_parameter and not {"&", "<"} & set(text)
        if not is_plain or len(text or "") * references > limits.LOGO_BYTES:
            raise expansion

    tree = TreeBuilder()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.specified_attributes = True  # a default in the doctype would be copied to every element
    parser.EntityDeclHandler = check_entity
    parser.StartElementHandler = lambda tag, attributes: tree.start(
        _short(tag), {_short(name): value for name, value in attributes.items()}
    )
    parser.EndElementHandler = lambda tag: tree.end(_short(tag))
    parser.CharacterDataHandler = tree.data
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise UnusableLogoError(f"is not a sound SVG ({error}). {EXPORT_AGAIN}") from None
    root = tree.close()
    if root.tag != "svg":
        raise UnusableLogoError(f"is not a PNG, JPEG or SVG picture. {EXPORT_AGAIN}")
    _check_complexity(root)
    return root


def _short(name: str) -> str:
    namespace, _, local = name.rpartition(" ")
    return _PREFIXES.get(namespace, FOREIGN) + local


def _check_complexity(root: Element) -> None:
    """Count shapes as they would be drawn, since each <use> repeats all that it refers to."""
    by_link = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}
    to_draw = [(root, 0)]
    for _ in range(MOST_SHAPES):
        element, depth = to_draw.pop()
        if depth > DEEPEST_NESTING:
            break
        to_draw += [(child, depth + 1) for child in element]
        link = element.get("href") or element.get("xlink:href") or ""
        if element.tag == "use" and link in by_link:
            to_draw.append((by_link[link], depth + 1))
        if not to_draw:
            return
    raise UnusableLogoError("has too many shapes, or nests them too deeply. Export it as a PNG.")
