"""Writes expressions out, with no more brackets than they need."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass

from foldsheet.formula.expression import ZERO, Call, Constant, Expression, Name, Operation

_CLAUSE, _COMPARING, _ADDING, _MULTIPLYING, _RAISING, _ATOM = range(6)
_BINDING = {"+": _ADDING, "-": _ADDING, "*": _MULTIPLYING, "/": _MULTIPLYING, "^": _RAISING}


@dataclass(frozen=True)
class Dialect:
    operators: Mapping[str, str]  # those that are not written as they are stored
    minus: str
    leaf: Callable[[Name | Constant], str]
    call: Callable[[str, list[str]], str]
    clauses: Container[str] = ()  # the functions that are written in words, without brackets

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
                chains = binding in (_ADDING, _MULTIPLYING)
                sides = (
                    self._operand(left, binding + (not chains)),
                    self._operand(right, binding + 1),
                )
                return self.operators.get(operator, operator).join(sides), binding
            case Call("IF", (condition, then, otherwise)) if "IF" in self.clauses:
                # Conditions joined by "and", and a further choice after "else", read well bare.
                is_choice = isinstance(condition, Call) and condition.function == "IF"
                asked = self._operand(condition, _COMPARING if is_choice else _CLAUSE)
                parts = [asked, self._operand(then, _COMPARING), self.write(otherwise)]
                return self.call("IF", parts), _CLAUSE
            case Call(function, arguments) if function in self.clauses:
                parts = [self._operand(argument, _COMPARING) for argument in arguments]
                return self.call(function, parts), _CLAUSE
            case Call(function, arguments):
                return self.call(function, list(map(self.write, arguments))), _ATOM
        raise TypeError(expression)

    def _operand(self, expression: Expression, least_binding: int) -> str:
        text, binding = self._write(expression)
        return text if binding >= least_binding else f"({text})"
