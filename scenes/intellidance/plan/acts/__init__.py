"""The acts, in the order of the film. Each is a function that writes its beats into a show."""

from collections.abc import Callable

from intellidance.plan.acts.cost import cost
from intellidance.plan.acts.crowd import crowd
from intellidance.plan.acts.dimensions import dimensions
from intellidance.plan.acts.finale import finale
from intellidance.plan.acts.fragments.act import fragments
from intellidance.plan.acts.learning.act import learning
from intellidance.plan.acts.memory import memory
from intellidance.plan.acts.testing import testing
from intellidance.plan.show import Show

ACTS: dict[str, Callable[[Show], None]] = {
    act.__name__: act
    for act in (crowd, learning, cost, dimensions, testing, fragments, memory, finale)
}
