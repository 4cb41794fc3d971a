"""From two examples and a kernel to the events of their record: no classes and no learner."""

from contextlib import suppress
from dataclasses import replace

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, kind_of
from perceptron_core.facts.comparisons import cell_tables, comparison
from perceptron_core.facts.written import as_text, content
from perceptron_core.kernels import Kernel, Normalized, Product, Sum
from perceptron_core.tokens import Tokenizer
from perceptron_core.trace import events as ev


def record_pair(
    kernel: Kernel,
    a: Item,
    b: Item,
    written: tuple[str | None, str | None] = (None, None),
    tokens: Tokenizer | None = None,
) -> list[ev.Event]:
    """The examples are 0 and 1. `written` has the texts that `tokens` cut them from."""
    items, kind = (a, b), kind_of(a)
    if kind_of(b) != kind:
        raise InputError(f"a {kind} cannot be compared with a {kind_of(b)}")
    if kind != "sequence":
        written, tokens = (None, None), None
    events: list[ev.Event] = [ev.PairStart(ev.FORMAT, kind, str(kernel), kernel.formula, tokens)]
    events += [ev.Unlabelled(x, **content(item)) for x, item in enumerate(items)]
    events += [as_text(x, item, written[x], tokens) for x, item in enumerate(items)]
    explanations = {(x, z): kernel.explain(items[x], items[z]) for x, z in ((0, 0), (0, 1), (1, 1))}
    for ids, explanation in explanations.items():
        events += comparison(*ids, explanation)
    events += cell_tables(kernel, (0, 1), a, b, explanations[0, 1])
    own = {base.parameters.get("decay") for base in kernel.formula.bases}
    decays = {decay for decay in own if isinstance(decay, float)}
    for decay in sorted(decays.union(ev.DECAYS) if decays else ()):
        with suppress(InputError):  # with less decay it may overflow
            explanation = _decayed(kernel, decay).explain(a, b)
            events.append(ev.Decay(decay, explanation.value, explanation.raw))
    return events


def _decayed(kernel: Kernel, decay: float) -> Kernel:
    if isinstance(kernel, Normalized):
        return Normalized(_decayed(kernel.kernel, decay))
    if isinstance(kernel, Sum | Product):
        return replace(kernel, kernels=tuple(_decayed(each, decay) for each in kernel.kernels))
    parameters = kernel.formula.parameters
    return type(kernel)(**vars(kernel) | {"decay": decay}) if "decay" in parameters else kernel
