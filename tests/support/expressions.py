"""Readers of written expressions that share nothing with the writers."""

import ast
import operator
import re

_SIGNS = {
    ", at most ": " | ",
    ", at least ": " & ",
    "−": "-",
    "×": "*",
    "÷": "/",
    "^": "**",
    "≤": "<=",
    "≥": ">=",
    " = ": " == ",
}
_OPERATORS = {
    ast.BitOr: min,
    ast.BitAnd: max,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
    ast.LtE: operator.le,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}
_FUNCTIONS = {"min": min, "max": max, "choose": lambda holds, then, other: then if holds else other}


def value_of(text, **names):
    """What a reader with a calculator makes of printed maths, or of a plain spreadsheet formula."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    text = re.sub(r"([\d.]+)%", r"(\1/100)", text.replace("IF(", "choose(").lower())
    for sign, python in _SIGNS.items():
        text = text.replace(sign, python)
    return _evaluate(ast.parse(text.replace(", else", " else"), mode="eval").body, names)


def is_true(printed_sum, *, last_digits=0.5, least_decimals=2):
    """Whether "… = numbers = result" holds, to within so much of the result's last digit."""
    *_, numbers, result = printed_sum.split(" = ")
    result = re.search(r"−?[\d.]+%?", re.sub("[,$]", "", result.replace("none", "0%")))[0]
    decimals = len(result.rstrip("%").partition(".")[2])
    digit = 1e-3 if "%" in result else 10.0 ** -max(decimals, least_decimals)
    if "<" in printed_sum.rpartition(" = ")[2]:
        return 0 < value_of(numbers) < value_of(result)
    if printed_sum.endswith(" : 1"):
        digit = 0.1
    return abs(value_of(numbers) - value_of(result)) <= last_digits * digit * 1.001


def _evaluate(node, names):
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand, names)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _OPERATORS[type(sign)](_evaluate(left, names), _evaluate(right, names))
        case ast.IfExp(holds, then, otherwise):
            return _evaluate(then if _evaluate(holds, names) else otherwise, names)
        case ast.Call(ast.Name(function), arguments):
            return _FUNCTIONS[function](*(_evaluate(each, names) for each in arguments))
    raise SyntaxError(ast.unparse(node))
