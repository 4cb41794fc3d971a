"""Read a kernel's canonical spec into an expression. Nothing in it is evaluated."""

import ast
import math
from dataclasses import dataclass
from typing import Literal

from perceptron_core.formula import Formula
from perceptron_core.verify.cursor import Wrong, require
from perceptron_core.verify.definitions import DEFINITIONS
from perceptron_core.verify.definitions.base import Definition


@dataclass(frozen=True)
class Expression:
    """`constant` times an operation on its terms, or times the base kernel numbered `source`."""

    operation: Literal["base", "normalized", "sum", "product"]
    terms: tuple["Expression", ...] = ()
    constant: float = 1.0
    source: int = 0
    name: str = ""
    parameters: dict[str, object] | None = None  # None for a user's own kernel

    def matches(self, formula: Formula) -> bool:
        """Whether a stated structure is this one."""
        if self.operation == "base":
            same = self.parameters in (None, formula.parameters)
            return formula.name == self.name and same and not formula.operands
        parameters = {"scale": self.constant} if self.operation == "product" else {}
        return (
            (formula.name, formula.parameters) == (self.operation, parameters)
            and len(formula.operands) == len(self.terms)
            and all(map(Expression.matches, self.terms, formula.operands))
        )

    def enclosures(self) -> list[tuple["Expression", ...]]:
        """For each base kernel, the operations that enclose it."""
        if self.operation == "base":
            return [()]
        return [(self, *inner) for term in self.terms for inner in term.enclosures()]


class Spec:
    def __init__(self, text: str) -> None:
        self.bases: list[Definition] = []
        self.unknown: list[str] = []  # the names of a user's own kernels
        try:
            self.expression = self._read(ast.parse(text, mode="eval").body)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            raise Wrong("the kernel's spec cannot be read") from None

    def _read(self, node: ast.expr) -> Expression:
        match node:
            case ast.BinOp(op=ast.Add()):
                return Expression("sum", tuple(map(self._read, _operands(node, ast.Add))))
            case ast.BinOp(op=ast.Mult()):
                factors, constant = _operands(node, ast.Mult), 1.0
                if isinstance(factors[0], ast.Constant):
                    constant = float(ast.literal_eval(factors.pop(0)))
                require(0 < constant < math.inf, "a kernel can be scaled only by a positive number")
                return Expression("product", tuple(map(self._read, factors)), constant)
            case ast.Call(func=ast.Name("normalized"), args=[inner], keywords=[]):
                return Expression("normalized", (self._read(inner),))
            case ast.Call(func=ast.Name(name), args=[]) if name in DEFINITIONS:
                given = {str(word.arg): ast.literal_eval(word.value) for word in node.keywords}
                self.bases.append(DEFINITIONS[name](**given))
                require(self.bases[-1].is_kernel(), f"a parameter of {name} is out of range")
                return Expression("base", source=len(self.bases) - 1, name=name, parameters=given)
            case ast.Call(func=ast.Name(name), args=[]):
                self.unknown.append(name)
                return Expression("base", name=name)
        raise ValueError


def _operands(node: ast.expr, operator: type[ast.operator]) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, operator):
        return _operands(node.left, operator) + _operands(node.right, operator)
    return [node]
