"""`intellidance trace`"""

import json as jsonlib
import sys
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from intellidance.cli.flags import Output, with_flags
from intellidance.lesson import Casting, gather
from intellidance.lesson.gathering import is_trace
from intellidance.lesson.unused import refuse
from intellidance.study import examine
from intellidance.terminal import say
from perceptron_core.learners.options import Learning
from perceptron_core.readers.options import Reading
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranked import RerankTrace


@with_flags(Reading, Learning, Casting)
def trace(
    *inputs: str, output: Output = Path("run.jsonl"), json: bool = False, **options: Any
) -> None:
    """Learn only, and write the verified trace.

    Parameters
    ----------
    inputs
        Data files, a sample's name or a lesson.toml.
    output
        The trace to write.
    json
        Print the outcome as one JSON object.
    """
    lesson = gather(*inputs, **options)
    if is_trace(lesson.data[0]):
        refuse(options, dict.fromkeys(options, "a stored trace is copied as it is"))
    run = examine(lesson, output, partial(say, stream=sys.stderr if json else None))
    if json and isinstance(run, RerankTrace):
        print(jsonlib.dumps(_reranked(run) | {"trace": str(output)}))
    elif json and isinstance(run, Trace):
        about = {key: getattr(run.start, key) for key in ("kind", "positive", "negative", "kernel")}
        result = {
            "majority_correct": run.result.majority_correct,
            "train_confusion": to_builtins(run.result.train),
            "test_confusion": to_builtins(run.result.test),
            "linear": to_builtins(run.result.linear),
            "averaged_train_correct": run.result.averaged and run.result.averaged[0],
            "averaged_test_correct": run.result.averaged and run.result.averaged[1],
        }
        print(jsonlib.dumps(asdict(run.end) | about | result | {"trace": str(output)}))
    else:
        say(f"Wrote    {output}")


def _reranked(run: RerankTrace) -> dict[str, Any]:
    weighting = run.weighting
    return asdict(run.end) | {
        "judged": "test" if run.end.test else "train",
        "kind": run.kind,
        "kernel": run.kernel,
        "prior_weight": weighting and weighting.weight,
    }
