"""Whatever the sizes, what is written adds up, keeps its sign, and works on a calculator."""

from math import fsum
from operator import mul

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from intellidance.explain.numbers import add_up, number, operands, parsed, share, written
from tests.support.truth.numbers import calculate, is_percentage, read, rounds_to, total

SEEDED = settings(derandomize=True, deadline=None, database=None)
SIZES = st.sampled_from([1e-30, 1e-3, 1, 50, 1e7, 1e200])
UNITS = st.floats(-9, 9).map(lambda value: round(value, 9))


@SEEDED
@given(st.lists(UNITS, max_size=7), UNITS | st.just(0.0), SIZES)
def test_any_sum_reads_right(units, rest, size):
    values = [size * unit for unit in units]
    exact = fsum([*values, size * rest])
    shown = add_up(values, exact, complete=not rest)
    terms, result = [written(value, True) for value in shown.values], written(shown.total)
    assert total([*terms, written(shown.rest, True)]) == read(result) == parsed(result)
    assert (read(result) > 0, read(result) < 0) == (exact > 0, exact < 0)
    assert all(map(rounds_to, [*values, exact], [*terms, result]))


@SEEDED
@example(0.15, 0.25, 1e-30)
@given(UNITS, UNITS, st.sampled_from([1e-30, 1e-3, 1, 50, 1e7]))
def test_operands_give_their_result_on_a_calculator(a, b, size):
    result = number(a * b * size)
    found = operands([a * size, b], mul, parsed(result))
    if not found:  # only halfway between two results, where no operands can settle it
        unit = 10.0 ** parsed(result).as_tuple().exponent
        assert abs(a * b * size - float(parsed(result))) == pytest.approx(unit / 2, 1e-3, 0)
        return
    assert all(map(rounds_to, [a * size, b], found))
    assert rounds_to(calculate(" × ".join(f"({each})" for each in found)), result)


@pytest.mark.parametrize("whole", [1, 3, 200, 1001])
def test_a_share_reads_as_none_or_all_only_if_it_is(whole):
    assert all(is_percentage(share(part, whole), part, whole) for part in range(whole + 1))


def test_a_term_for_rounding_is_better_than_five_places():
    values = [0.037786, 0.037786, 0.074061, 0.037786]
    shown = add_up(values, fsum(values), complete=True, least=3)
    assert (written(shown.total), written(shown.rest)) == ("0.187", "−0.001")
