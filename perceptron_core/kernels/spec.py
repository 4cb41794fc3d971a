"""Kernels from their specs. A spec is parsed as an expression and never evaluated."""

import ast
import inspect
import warnings

from perceptron_core.errors import InputError
from perceptron_core.kernels.kernel import KERNELS, Kernel
from perceptron_core.kernels.normalized import Normalized
from perceptron_core.kernels.shared.parameters import is_number
from perceptron_core.wording import suggestion

LONGEST = 1000  # characters
PLUGINS = "intellidance.kernels"  # the entry-point group in which other packages offer kernels
_EXAMPLE = "normalized(subsequence(length=3, decay=0.5))"


def parse_kernel(spec: str) -> Kernel:
    """The kernel that a spec describes.

    >>> print(parse_kernel("tree() * 0.5 + ngram(length=2)"))
    0.5 * tree(decay=0.4) + ngram(length=2, min_length=1)
    """
    if len(spec) > LONGEST:
        raise InputError(f"a kernel spec has at most {LONGEST} characters, not {len(spec)}")
    try:
        with warnings.catch_warnings(action="ignore"):
            expression = ast.parse(" ".join(spec.splitlines()).strip(), mode="eval").body
        return _kernel(expression)
    except (SyntaxError, RecursionError, MemoryError, UnicodeError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it is not a plain expression"
        raise InputError(
            f"cannot read the kernel {spec!r}: {cause}. A spec looks like {_EXAMPLE}"
        ) from None


def _kernel(node: ast.expr) -> Kernel:
    built = _operand(node)
    if not isinstance(built, Kernel):
        raise InputError(f"{ast.unparse(node)} is a number where a kernel should be")
    return built


def _operand(node: ast.expr) -> Kernel | float:
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return _kernel(left) + _kernel(right)
        case ast.BinOp(left, ast.Mult(), right):
            return _operand(left) * _operand(right)
        case ast.Name(name):
            return _call(name, [], [])
        case ast.Call(ast.Name(name), arguments, keywords):
            return _call(name, arguments, keywords)
        case ast.Constant() | ast.UnaryOp(operand=ast.Constant()):
            if is_number(number := _literal(node)):
                return float(str(number))
    raise InputError(
        f"a kernel spec cannot hold {ast.unparse(node)!r}: "
        "kernels combine only as k + k, k * k, 0.5 * k and normalized(k)"
    )


def _call(name: str, arguments: list[ast.expr], keywords: list[ast.keyword]) -> Kernel:
    kind = _named(name)
    if kind is Normalized:
        if keywords or len(arguments) != 1:
            raise InputError(f"normalized takes one kernel, as in {_EXAMPLE}")
        return Normalized(_kernel(arguments[0]))
    signature = inspect.signature(kind)
    known = list(signature.parameters)
    takes = f"{name} takes {', '.join(f'{key}=' for key in known) or 'no parameters'}"
    if arguments:
        raise InputError(f"{ast.unparse(arguments[0])} has no parameter's name: {takes}")
    given: dict[str, object] = {}
    for keyword in keywords:
        key = keyword.arg or "**"
        if key not in known:
            advice = suggestion(key, known) if known else takes
            raise InputError(f"{name} has no parameter {key!r}; {advice}")
        if key in given:
            raise InputError(f"{name}: {key} is given twice")
        given[key] = _literal(keyword.value)
    try:
        signature.bind(**given)
    except TypeError as error:
        raise InputError(f"{name}: {error}") from None
    return kind(**given)


def _literal(node: ast.expr) -> object:
    """A bare word is a string, so that shells need no quotes inside quotes."""
    try:
        return node.id if isinstance(node, ast.Name) else ast.literal_eval(node)
    except (ValueError, TypeError):
        raise InputError(f"{ast.unparse(node)} is not a plain number or word") from None


def _named(name: str) -> type[Kernel]:
    if name not in KERNELS:
        from importlib.metadata import entry_points

        for plugin in entry_points(group=PLUGINS, name=name):
            plugin.load()
    if name == "auto":
        raise InputError("`auto` is no kernel, but asks for one to be chosen, so it stands alone")
    if name not in KERNELS:
        advice = suggestion(name, sorted(KERNELS))
        raise InputError(f"unknown kernel {name!r} (a bag of words is `linear`); {advice}")
    return KERNELS[name]
