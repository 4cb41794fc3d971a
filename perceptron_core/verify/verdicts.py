"""The final model: its weight vector, where it has one, and its verdict on every example."""

from collections import defaultdict
from collections.abc import Iterator

from perceptron_core.examples import Vector
from perceptron_core.trace.events import Primal, Score
from perceptron_core.verify.cursor import Cursor, Wrong, require, require_fields
from perceptron_core.verify.numbers import require_close
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Premises
from perceptron_core.verify.svm import check_margin
from perceptron_core.verify.tally import Tally, Terms


def check_primal(cursor: Cursor, given: Premises, learned: Learned) -> None:
    stated = cursor.take(Primal).weights
    terms: dict[int, list[float]] = defaultdict(list)
    for example, weight in learned.weights.items():
        if isinstance(item := given.items[example], Vector):
            for index, value in item.entries().items():
                terms[index].append(given.labels[example] * weight * value)
    indices = range(len(stated.values)) if stated.indices is None else stated.indices
    fits = list(indices) == sorted(terms) and len(stated.values) == len(terms)
    require(fits, "it does not list the supports' features")
    for index, value in stated.entries().items():
        require_close(f"weight {index}", value, sum(terms[index]), sum(map(abs, terms[index])))


def check_scores(
    cursor: Cursor, given: Premises, learned: Learned, tally: Tally
) -> Iterator[Score]:
    """Each example's verdict, once it is checked."""
    learner, steps = given.start.learner, learned.epochs * given.train
    terms = tally.lifetime / steps if learner == "averaged" else tally.now
    for example, label in enumerate(given.labels):
        said = cursor.take(Score, example=example)
        if learner == "voted":
            _check_votes(said, steps, tally)
        else:
            require_fields(said, votes=None)
            tally.check(example, said.score, terms)
        require_fields(said, guess=1 if said.score > 0 else -1)
        if example < given.train and learner == "svm":
            check_margin(label * said.score, learned.weights.get(example, 0), learned.cost)
        if example < given.train and learner == "perceptron" and learned.converged:
            require(said.guess == label, "the last pass guessed this example right")
        yield said


def check_average(
    said: Score, given: Premises, learned: Learned, tally: Tally, terms: Terms
) -> None:
    """`terms` are the tally's, averaged over the steps."""
    learner = given.start.learner
    if learner == "voted" or (learner == "perceptron" and not learned.converged):
        if said.averaged is None:
            raise Wrong("it lacks the averaged perceptron's score")
        tally.check(said.example, said.averaged, terms, counts=False)
    else:
        require_fields(said, averaged=None)


def _check_votes(said: Score, steps: int, tally: Tally) -> None:
    if said.votes is None or sum(said.votes) != steps or min(said.votes) < 0:
        raise Wrong(f"there should be {steps} votes, one for each step")
    positive, negative = said.votes
    require_close(
        "score", said.score, (positive - negative) / steps, abs(positive - negative) / steps
    )
    if (place := tally.places.get(said.example)) is not None:
        tally.checked += 1
        least, most = tally.votes[:, place]
        require(
            least <= positive <= most, f"the votes for it recount as {least:.0f}, not {positive}"
        )
