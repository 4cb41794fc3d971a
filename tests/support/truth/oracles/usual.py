"""Facts that mean the same in many lines."""

from math import sqrt

from tests.support.truth.lines import Such

RUN = {
    "train": lambda at: at.run.train,
    "test": lambda at: at.run.test,
    "epochs": lambda at: at.run.epochs,
    "mistakes": lambda at: len(at.run.mistakes),
    "marked": lambda at: at.run.marked,
}
TURN = {
    "guess": lambda at: at.classes[at.turn.guess],
    "truth": lambda at: at.classes[at.turn.truth],
    "total": lambda at: at.turn.score,
    "marked": lambda at: len(at.turn.marks),
    "others": lambda at: len(at.turn.marks) - len(at.staged),
    "example": Such(lambda at, shown: at.example(at.turn.example).is_summed_up_by(shown)),
}
PAIR = {
    "a": Such(lambda at, shown: at.pair.a.is_summed_up_by(shown)),
    "b": Such(lambda at, shown: at.pair.b.is_summed_up_by(shown)),
    "value": lambda at: at.pair.value,
    "total": lambda at: at.pair.sums,
    "piece": Such(lambda at, shown: at.pair.parts(shown) or at.pair.column(shown)),
    "decay": lambda at: f"{at.pair.decay:g}",
}
LINEAR = {
    "count": lambda at: at.run.linear.count,
    "features": lambda at: list(at.words(f"linear.{at.run.linear.features}")),
}


def luck(run):
    """As a share: 2%, or from 30 examples on, a share's largest standard error."""
    count = run.test or run.train
    return max(0.02, 0.5 / sqrt(count) if count >= 30 else 0) + 1e-9


def is_meaning(at, shown, tag):
    """The script's words for this tag."""
    key = "tags." + tag.strip("“”").replace(":", "-").partition("-")[0].replace("$", "S")
    return shown in at.words(key)


def kind_is(*kinds):
    return lambda at: at.trace.kind in kinds


def kernel_is(*names):
    return lambda at: at.pair.kernel in names


def learner_is(*names):
    return lambda at: at.run.learner in names
