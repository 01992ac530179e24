"""Random expressions, and readers of written ones that share nothing with the writers."""

import ast
import operator
import re

from foldsheet.formula.expression import Constant, Operation, least, most, when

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


def random_expression(random, names, depth=4):
    def part():
        return random_expression(random, names, depth - 1)

    if depth == 0 or random.random() < 0.15:
        return random.choice([*names, *names, *map(Constant, (0, 1, 2, -3, 0.5))])
    match random.choice([*"++--**//", "negative", "square", "least", "most", "when"]):
        case "negative":
            return -part()
        case "square":
            return part() ** 2
        case "least":
            return least(part(), part())
        case "most":
            return most(part(), part())
        case "when":
            return when(random.choice(names) > random.choice([*names, 3.3]), part(), part())
        case sign:
            return Operation(sign, part(), part())


def value_of(text, **names):
    """What a reader with a calculator makes of printed maths, or of a plain spreadsheet formula."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    text = re.sub(r"([\d.]+)%", r"(\1/100)", text.replace("IF(", "choose(").lower())
    for sign, python in _SIGNS.items():
        text = text.replace(sign, python)
    return _evaluate(ast.parse(text.replace(", else", " else"), mode="eval").body, names)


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
