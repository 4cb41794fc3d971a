"""The options that make no sense where rows are rival candidates."""

from intellidance.lesson import unused
from intellidance.lesson.options import Lesson
from perceptron_core.errors import InputError
from perceptron_core.reranking import NO_SVM

_REASONS = dict.fromkeys(
    ("positive", "negative"), "rival candidates have qualities, and no classes"
) | dict.fromkeys(
    ("cast", "pair", "steps"), "in reranking, the groups that are shown are chosen for you"
)


def refuse_for_rivals(lesson: Lesson, by_qid: bool = False) -> None:
    """`by_qid`: the rows are rivals because the file has `qid`, not because of `group`."""
    way_out = "; `qid` makes these rows rivals, unless you give --group none" * by_qid
    if lesson.learner == "svm":
        raise InputError(NO_SVM)
    if lesson.exclude:  # even in a lesson file: ignoring it would show what must be hidden
        raise InputError(f"exclude does not work in reranking: take those groups out{way_out}")
    unused.refuse(lesson.asked, {name: why + way_out for name, why in _REASONS.items()})
