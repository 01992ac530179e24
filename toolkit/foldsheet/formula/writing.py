"""Writes expressions out, with no more brackets than they need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from foldsheet.formula.expression import ZERO, Call, Constant, Expression, Name, Operation

_COMPARING, _ADDING, _MULTIPLYING, _RAISING, _ATOM = range(5)
_BINDING = {"+": _ADDING, "-": _ADDING, "*": _MULTIPLYING, "/": _MULTIPLYING, "^": _RAISING}


@dataclass(frozen=True)
class Dialect:
    operators: Mapping[str, str]  # those that are not written as they are stored
    minus: str
    leaf: Callable[[Name | Constant], str]
    call: Callable[[str, list[str]], str]

    def write(self, expression: Expression) -> str:
        return self._write(expression)[0]

    def _write(self, expression: Expression) -> tuple[str, int]:
        match expression:
            case Name() | Constant():
                text = self.leaf(expression)
                return text, _ADDING if text.startswith(self.minus) else _ATOM
            case Operation("-", left, right) if left == ZERO:
                return self.minus + self._operand(right, _ATOM), _ADDING
            case Operation(operator, left, right):
                binding = _BINDING.get(operator, _COMPARING)
                # A spreadsheet reads -2^2 as 4, so neither side of a power is left bare.
                written_left = self._operand(left, _ATOM if operator == "^" else binding)
                written_right = self._operand(right, binding + 1)
                return written_left + self.operators.get(
                    operator, operator
                ) + written_right, binding
            case Call(function, arguments):
                return self.call(function, list(map(self.write, arguments))), _ATOM
        raise TypeError(expression)

    def _operand(self, expression: Expression, least_binding: int) -> str:
        text, binding = self._write(expression)
        return text if binding >= least_binding else f"({text})"
