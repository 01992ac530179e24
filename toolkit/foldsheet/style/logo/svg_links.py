"""Finds every address in an SVG's styles, however it is spelt or escaped."""

from collections.abc import Callable, Iterator
from typing import Any

import tinycss2  # type: ignore[import-untyped, unused-ignore]

Vet = Callable[[str], str | None]  # gives the address to use instead, or None to do without

_NAMING_AN_ADDRESS = {"url", "src", "image", "image-set", "-webkit-image-set"}


def vetted_css(css: str, vet: Vet) -> str:
    """A style sheet, a style attribute or one value, holding only addresses that passed."""
    if not {"(", "@"} & set(css):
        return css
    return "".join(_vetted(tinycss2.parse_component_value_list(css), vet))


def _vetted(tokens: list[Any], vet: Vet) -> Iterator[str]:
    remaining = iter(tokens)
    for token in remaining:
        if token.type == "at-keyword" and token.lower_value == "import":
            for part in remaining:
                if part == ";":
                    break
                if address := _address(part):
                    vet(address)
            yield " "
        elif token.type == "url" or _is_function(token, _NAMING_AN_ADDRESS):
            kept = vet(_address(token))
            yield "none " if kept is None else f"url({tinycss2.serializer.serialize_url(kept)})"
        elif _is_function(token, {"local"}):  # a font file on the reader's computer
            yield "url(#local-font)"
        elif token.type == "function":
            name = tinycss2.serialize_identifier(token.name)
            yield f"{name}({''.join(_vetted(token.arguments, vet))})"
        elif token.type.endswith(" block"):  # such as "{} block"
            yield f"{token.type[0]}{''.join(_vetted(token.content, vet))}{token.type[1]}"
        elif token.type in ("error", "comment"):
            yield " "  # not nothing, or its neighbours could join to spell "url("
        else:
            yield token.serialize()


def _is_function(token: Any, names: set[str]) -> bool:
    return token.type == "function" and token.lower_name in names


def _address(token: Any) -> str:
    if token.type == "function":
        return next(filter(None, map(_address, token.arguments)), "")
    return str(token.value) if token.type in ("url", "string") else ""
