"""`intellidance contrast`"""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from intellidance.cli.flags import Output, split, with_flags
from intellidance.lesson import gather
from intellidance.render.options import Rendering
from perceptron_core.learners.options import Learner, Order, Ties
from perceptron_core.readers.options import Reading


@with_flags(Reading, Rendering)
def contrast(
    *inputs: str,
    output: Output = Path("out"),
    kernel: list[str] | None = None,
    learner: list[Learner] | None = None,
    epochs: list[int] | None = None,
    order: list[Order] | None = None,
    ties: list[Ties] | None = None,
    cost: list[float] | None = None,
    seed: int | None = None,
    pair: Annotated[tuple[str, ...] | None, Parameter(converter=split)] = None,
    exclude: Annotated[tuple[str, ...] | None, Parameter(converter=split)] = None,
    **options: Any,
) -> None:
    """Show two settings side by side on the same data.

    Parameters
    ----------
    inputs
        Data files, a sample's name or a lesson.toml.
    output
        The folder to write into.
    kernel
        How to compare two examples. Give this or any of the next five twice, for sides A and B,
        as in `--kernel "ngram(length=2)" --kernel "subsequence(length=2)"`.
    learner
        The learning algorithm.
    epochs
        The most passes over the training examples.
    order
        Shuffle the examples before each pass, or keep the order of the files.
    ties
        A score of 0 is a guess of the negative class, or always a mistake.
    cost
        The SVM's C.
    seed
        The seed for shuffling and for holding out test examples. Both sides share it.
    pair
        The two examples whose kernel value is shown, as `A,B`.
    exclude
        Examples never to show, or words that they have.
    """
    own = {
        "kernel": kernel, "learner": learner, "epochs": epochs, "order": order, "ties": ties,
        "cost": cost, "seed": seed, "pair": pair, "exclude": exclude,
    }  # fmt: skip
    options |= {name: value for name, value in own.items() if value is not None}
    lesson = gather(*inputs)
    from intellidance import contrast

    contrast.contrast(lesson, output, **options)
