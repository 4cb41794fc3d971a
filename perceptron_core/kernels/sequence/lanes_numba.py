"""Teaches numba the operations of `lanes`: load, store, +, * and ==, which gives 1.0 or 0.0."""

# numba's stubs do not describe intrinsics as compiled code calls them.
# mypy: disable-error-code="call-arg, no-untyped-call, import-untyped"

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from perceptron_core.kernels.sequence.lanes import LANES, load, store

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _Lanes(types.Type):
    pass


_LANES = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    rows = context.make_array(signature.args[0])(context, builder, arguments[0])
    vectors = builder.bitcast(rows.data, _VECTOR.as_pointer())
    return builder.gep(vectors, [arguments[1]], source_etype=_VECTOR)


@intrinsic
def _load(_: Any, rows: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8, typ=_VECTOR)

    return _LANES(rows, types.intp), emit


@intrinsic
def _store(_: Any, rows: Any, at: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)

    return types.void(rows, types.intp, _LANES), emit


@overload(load, strict=False)
def _choose_load(rows: Any, at: Any) -> Any:
    return load if rows.ndim == 1 else lambda rows, at: _load(rows, at)


@overload(store, strict=False)
def _choose_store(rows: Any, at: Any, value: Any) -> Any:
    return store if rows.ndim == 1 else lambda rows, at, value: _store(rows, at, value)


def _teach(operation: Callable[..., Any], instruction: Callable[[Any, Any, Any], Any]) -> None:
    """An operation between lanes and either lanes or a float, which then stands in every lane."""

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return instruction(builder, *(_spread(builder, each) for each in arguments))

    apply = intrinsic(lambda _, x, y: (_LANES(x, y), emit))
    overload(operation)(lambda x, y: (lambda x, y: apply(x, y)) if _LANES in (x, y) else None)


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    vector = _VECTOR(None)
    for lane in range(LANES):
        vector = builder.insert_element(vector, value, ir.IntType(32)(lane))
    return vector


def _equal(builder: Any, x: Any, y: Any) -> Any:
    return builder.select(builder.fcmp_ordered("==", x, y), _VECTOR([1.0] * LANES), _VECTOR(None))


_teach(operator.add, lambda builder, x, y: builder.fadd(x, y))
_teach(operator.mul, lambda builder, x, y: builder.fmul(x, y))
_teach(operator.eq, _equal)
