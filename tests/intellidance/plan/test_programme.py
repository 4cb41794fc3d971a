"""Any act can open a film and follow any other."""

from itertools import groupby, pairwise, permutations

import pytest

from intellidance.plan.layout import faults
from intellidance.plan.programme import all_acts
from tests.support.films import lecture, studied
from tests.support.truth.checks import all_faults

ACTS = [act.name for act in all_acts()]


def orders():
    """Williams's design: the fewest orders in which each act comes first, and after each other."""
    count = len(ACTS)
    zigzag = [(n + 1) // 2 * (1 if n % 2 else -1) for n in range(count)]
    found = [tuple(ACTS[(first + n) % count] for n in zigzag) for first in range(count)]
    return found + [order[::-1] for order in found] * (count % 2)


def played(name, order):
    film = lecture(*studied(name), acts=order)
    assert tuple(film.timeline.acts) == order
    assert tuple(act for act, _ in groupby(beat.act for beat in film.timeline.beats)) == order
    return film


def test_the_orders_leave_nothing_out():
    assert {order[0] for order in orders()} == set(ACTS)
    assert {two for order in orders() for two in pairwise(order)} == set(permutations(ACTS, 2))


def test_the_acts_play_backwards():
    assert all_faults(played("dances", tuple(reversed(ACTS)))) == []


@pytest.mark.slow
@pytest.mark.parametrize("order", orders(), ids=lambda order: "-".join(order[:2]))
@pytest.mark.parametrize("name", ["dances", "two rings"])
def test_in_any_order_the_film_is_true_and_well_laid_out(name, order):
    film = played(name, order)
    assert all_faults(film) + faults(film.timeline) == []
