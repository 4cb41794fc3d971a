"""The film of two examples under a kernel, with no classes and no learner."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from intellidance.lesson import Lesson, unused
from intellidance.lesson.pair import read_pair
from intellidance.lesson.values import checked
from intellidance.pipeline import finished
from intellidance.plan.compare import direct_comparison
from intellidance.production import produce_as, renamed
from intellidance.result import Result
from intellidance.storage.folder import Folder
from intellidance.storage.store import Store
from intellidance.terminal import say
from perceptron_core.kernels import Kernel
from perceptron_core.stored import verified_pair

_NAME, _MINUTES = "compare", 2


def render_comparison(
    a: object,
    b: object,
    kernel: Kernel | str | None = None,
    out: Path | str = "out",
    **options: Any,
) -> Result:
    """Make the film that takes one kernel value apart. In Jupyter the result plays it.

    Each example is a text, a tree, a list of tokens or a list of numbers. The options are `tokens`
    and a lesson's for the film and its rendering.
    """
    started, folder = time.monotonic(), Folder(Path(out))
    lesson = Lesson(**dict(checked(key, value) for key, value in options.items()))
    unused.refuse(unused.asked_for(options), unused.IN_A_COMPARISON | unused.beside_others(lesson))
    pair = read_pair(a, b, kernel, lesson.tokens)
    record = verified_pair(pair.kernel, *pair.items, pair.texts, pair.tokenizer)
    folder.check(renamed(_NAME))
    Store(lesson.cache_dir).check()
    with folder.drafting(say) as drafts:
        characters, captions = pair.tokenizer == "chars", lesson.voice == "none"
        planner = partial(direct_comparison, record, characters, lesson, captions=captions)
        timeline = produce_as(_NAME, replace(lesson, minutes=_MINUTES), planner, drafts)
        files = folder.publish(drafts)
    return finished(Result(folder.path / f"{_NAME}.mp4", tuple(files), timeline), started)
