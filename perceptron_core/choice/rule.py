"""Which of the kernels that were tried is chosen, and why."""

from collections.abc import Iterable, Sequence

from perceptron_core.trace.events import AFFORDABLE, ALIKE_EFFORT, QUICK, Reason, Trial


def decide(trials: Sequence[Trial], examples: int, *, plane: bool) -> tuple[int, Reason]:
    """`trials` are in order of preference, and each was tested on `examples` examples."""
    affordable = _within(AFFORDABLE, trials)
    best = max(trial.right for trial in affordable)
    # A difference within one standard error of the best's count is as likely to be luck.
    margin = max(1.0, best * (examples - best) / examples)
    quick = _within(QUICK, (trial for trial in affordable if (best - trial.right) ** 2 <= margin))
    converging = [trial for trial in quick if trial.converged]
    if plane and (lines := [trial for trial in converging if _is_line(trial)]):
        return trials.index(lines[0]), "line"
    chosen = (converging or quick)[0]
    most = max(trial.right for trial in trials)
    reasons: list[tuple[Reason, Sequence[Trial]]] = [
        ("best", [chosen]),
        ("teaches", converging or quick),
        ("converges", quick),
        ("cheaper", trials),
    ]
    reason = next(why for why, left in reasons if any(trial.right == most for trial in left))
    return trials.index(chosen), reason


def _within(seconds: float, trials: Iterable[Trial]) -> list[Trial]:
    """Those that take no longer than this, or little longer than the quickest of them."""
    trials = list(trials)
    most = max(seconds, ALIKE_EFFORT * min(trial.effort for trial in trials))
    return [trial for trial in trials if trial.effort <= most]


def _is_line(trial: Trial) -> bool:
    return trial.formula.name == "polynomial" and trial.formula.parameters["degree"] == 1
