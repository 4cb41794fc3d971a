import numba
import pytest

from perceptron_core.compiling import compiled


def test_a_function_with_nowhere_to_be_cached_is_still_compiled():
    # numba finds no folder for a function that has no file, as for one in a read-only install.
    scope = {}
    exec("def double(x): return 2 * x", scope)
    with pytest.raises(RuntimeError, match="cannot cache"):
        numba.njit(cache=True)(scope["double"])
    double = compiled(scope["double"])
    assert double(21) == 42
    assert double.signatures
