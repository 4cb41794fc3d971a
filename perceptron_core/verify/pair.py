"""The record of two examples under a kernel."""

import ast

from perceptron_core.trace.events import (
    DECAYS,
    FORMAT,
    CellTable,
    Decay,
    PairStart,
    Unlabelled,
    Written,
)
from perceptron_core.verify import algebra, common
from perceptron_core.verify.cells import check_cells
from perceptron_core.verify.comparisons import check_raw
from perceptron_core.verify.cursor import Cursor
from perceptron_core.verify.definitions.base import mean_size
from perceptron_core.verify.explanations import check_explanations
from perceptron_core.verify.numbers import LOG_LIMIT, require_wide
from perceptron_core.verify.premises import Compared, check_formula, read_item
from perceptron_core.verify.report import Report
from perceptron_core.verify.spec import Spec
from perceptron_core.verify.written import check_written

_SURE_TO_FIT = 200  # places in an example, on average: such a table is never too large


def replay_pair(cursor: Cursor) -> Report:
    start = cursor.take(PairStart, format=FORMAT)
    spec = Spec(start.kernel)
    check_formula(start, spec)
    given = Compared(spec, [read_item(cursor.take(Unlabelled, id=x), start) for x in (0, 1)])
    for example, item in enumerate(given.items):
        check_written(cursor.take(Written, example=example), item, start.tokens)
    compared = check_explanations(cursor, given, (0, 1))
    must_fit = not spec.unknown and mean_size(given.items) <= _SURE_TO_FIT
    for source, share in enumerate(compared[0, 1].shares):
        is_required = (
            must_fit and share.raw is not None and spec.bases[source].filling(*given.items)
        )
        if is_required or cursor.next_is(CellTable, source=source):
            check_cells(cursor, given, (0, 1, source), compared)
    if spec.unknown:
        while cursor.next_is(Decay):
            cursor.take(Decay)
        cursor.finish()
        unchecked = (common.values_unchecked(spec.unknown),)
        return Report(ok=True, recomputed=("that parts add up",), unchecked=unchecked)
    _check_decays(cursor, start.kernel, given)
    cursor.finish()
    recomputed = common.values_checked(cursor), "the table and the values at other decays"
    return Report(ok=True, full=True, recomputed=recomputed)


def _check_decays(cursor: Cursor, kernel: str, given: Compared) -> None:
    parsed = ast.parse(kernel, mode="eval")
    keywords = [
        node for node in ast.walk(parsed) if isinstance(node, ast.keyword) and node.arg == "decay"
    ]
    own = {ast.literal_eval(keyword.value) for keyword in keywords}
    for decay in sorted(own.union(DECAYS) if own else ()):
        for keyword in keywords:
            keyword.value = ast.Constant(decay)
        spec = Spec(ast.unparse(parsed))
        bases = [each.at(0) for each in algebra.Gram(Compared(spec, given.items), [1]).bases(0)]
        value = algebra.evaluate(spec.expression, bases).ab[0]
        if value.log < LOG_LIMIT or cursor.next_is(Decay, decay=decay):
            said = cursor.take(Decay, decay=decay)
            require_wide("value", said.value, value)
            factors = [each[0] for each in algebra.multipliers(spec.expression, bases)]
            check_raw(said.raw, bases[0].ab, factors)
