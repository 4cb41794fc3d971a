"""Defines the functions of `lanes`, and operators on lanes, for numba as LLVM vector code.

Results keep the type of their lanes: 32-bit integers wrap round, and are never widened.
"""

# numba's stubs do not describe intrinsics as compiled code calls them.
# mypy: disable-error-code="call-arg, no-untyped-call, import-untyped, arg-type"

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from perceptron_core import lanes
from perceptron_core.lanes import DOUBLES, LANES

# LLVM's names for each, on floats and on integers.
_ARITHMETIC = {
    operator.add: ("fadd", "add"),
    operator.sub: ("fsub", "sub"),
    operator.mul: ("fmul", "mul"),
    operator.and_: ("", "and_"),
    operator.or_: ("", "or_"),
    operator.lshift: ("", "shl"),
    operator.rshift: ("", "ashr"),
}
_COMPARISONS = {operator.eq: "==", operator.ne: "!=", operator.lt: "<", operator.ge: ">="}
_REDUCTIONS = {lanes.lowest: "smin", lanes.highest: "smax", lanes.summed: "add", lanes.some: "or"}


class _Lanes(types.Type):
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Lanes({dtype}, {count})")


register_model(_Lanes)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.count)
    )
)


class _Call:
    """One call that is being compiled."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.values = context, builder, values
        self.kinds, self.result = signature.args, context.get_value_type(signature.return_type)

    def spread(self, kind: Any, *places: int) -> list[Any]:
        """These arguments as lanes of one kind."""
        vectors = []
        for place in places:
            vector = self.values[place]
            if self.kinds[place] != kind:
                number = self.context.cast(self.builder, vector, self.kinds[place], kind.dtype)
                vector = self.context.get_value_type(kind)(None)
                for lane in range(kind.count):
                    vector = self.builder.insert_element(vector, number, ir.IntType(32)(lane))
            vectors.append(vector)
        return vectors

    def builtin(self, name: str, values: Any) -> Any:
        """The result of one of LLVM's own functions."""
        kind = ir.FunctionType(self.result, [value.type for value in values])
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, values)

    def row(self) -> tuple[Any, Any]:
        """The address and the type of `rows[at]`, the first two arguments."""
        rows = self.context.make_array(self.kinds[0])(self.context, self.builder, self.values[0])
        at = self.context.cast(self.builder, self.values[1], self.kinds[1], types.intp)
        vector = self.context.get_value_type(_row_of(self.kinds[0]))
        first = self.builder.bitcast(rows.data, vector.as_pointer())
        return self.builder.gep(first, [at], source_etype=vector), vector


def _define(function: Any, result: Any, emit: Callable[[_Call], Any], *signatures: Any) -> None:
    """`result` gives the type that it returns for its arguments' types, or None to refuse them."""
    type_callable(function)(lambda _: result)
    for signature in signatures:
        lower_builtin(function, *signature)(lambda *call: emit(_Call(*call)))


def _among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, _Lanes)), None)


def _like(dtype: Any, *kinds: Any) -> Any:
    """As many lanes as there are among `kinds`, of another type."""
    return (kind := _among(*kinds)) and _Lanes(dtype, kind.count)


def _row_of(rows: Any) -> Any:
    count = DOUBLES if rows.dtype == types.float64 else LANES
    return rows.dtype if rows.ndim == 1 else _Lanes(rows.dtype, count)


def _arithmetic(names: tuple[str, str], call: _Call) -> Any:
    kind = _among(*call.kinds)
    name = names[not isinstance(kind.dtype, types.Float)]
    return getattr(call.builder, name)(*call.spread(kind, 0, 1))


def _compare(relation: str, call: _Call) -> Any:
    kind, builder = _among(*call.kinds), call.builder
    compare = builder.fcmp_ordered if isinstance(kind.dtype, types.Float) else builder.icmp_signed
    return compare(relation, *call.spread(kind, 0, 1))


def _pick(relation: str, call: _Call) -> Any:
    return call.builder.select(_compare(relation, call), *call.spread(_among(*call.kinds), 0, 1))


def _reduce(name: str, call: _Call) -> Any:
    return call.builtin(f"llvm.vector.reduce.{name}.v{LANES}{call.result}", call.values)


def _fused(call: _Call) -> Any:
    name = f"llvm.fmuladd.v{DOUBLES}f64" if _among(*call.kinds) else "llvm.fmuladd.f64"
    return call.builtin(name, call.spread(call.kinds[2], 0, 1, 2))


def _load(call: _Call) -> Any:
    address, vector = call.row()
    return call.builder.load(address, align=1, typ=vector)


def _store(call: _Call) -> Any:
    address, vector = call.row()
    (value,) = call.spread(_among(*call.kinds) or _row_of(call.kinds[0]), 2)
    narrowed = value if value.type == vector else call.builder.trunc(value, vector)
    call.builder.store(narrowed, address, align=1)
    return call.context.get_dummy_value()


def _where(call: _Call) -> Any:
    return call.builder.select(call.values[0], *call.spread(_chosen(*call.kinds), 1, 2))


def _chosen(condition: Any, chosen: Any, otherwise: Any) -> Any:
    return _among(chosen, otherwise) or _like(chosen, condition) or chosen


def _whole(call: _Call) -> Any:
    dtype = call.kinds[0].dtype
    name = "sext" if dtype in types.signed_domain else "zext"
    convert = getattr(call.builder, "fptosi" if isinstance(dtype, types.Float) else name)
    return convert(call.values[0], call.result)


def _swapped(call: _Call) -> Any:
    order = [lane ^ 1 for lane in range(call.result.count)]
    places = ir.VectorType(ir.IntType(32), len(order))(order)
    return call.builder.shuffle_vector(call.values[0], call.values[0], places)


def _lane(call: _Call) -> Any:
    return call.builder.extract_element(*call.values)


_EITHER = (_Lanes, _Lanes), (_Lanes, types.Number), (types.Number, _Lanes)
for _function, _names in _ARITHMETIC.items():
    _define(_function, lambda x, y: _among(x, y), partial(_arithmetic, _names), *_EITHER)
for _function, _name in _COMPARISONS.items():
    _define(
        _function,
        lambda x, y: _like(types.boolean, x, y),
        partial(_compare, _name),
        *_EITHER,
    )
_define(lanes.lesser, lambda x, y: _among(x, y), partial(_pick, "<"), *_EITHER)
_define(lanes.greater, lambda x, y: _among(x, y), partial(_pick, ">"), *_EITHER)
for _reduction, _name in _REDUCTIONS.items():
    _define(_reduction, lambda x: x.dtype, partial(_reduce, _name), [_Lanes])
_define(lanes.swapped, lambda x: x, _swapped, [_Lanes])
_define(lanes.whole, lambda x: _like(types.int32, x), _whole, [_Lanes])
_define(lanes.where, _chosen, _where, [types.Any] * 3)
_define(lanes.fused, lambda x, y, z: z, _fused, [types.Any] * 3)
_define(operator.getitem, lambda x, lane: _among(x) and x.dtype, _lane, (_Lanes, types.Integer))
_define(lanes.load, lambda rows, at: _row_of(rows), _load, (types.Array, types.Integer))
_define(
    lanes.store, lambda rows, at, value: types.void, _store, (types.Array, types.Integer, types.Any)
)
