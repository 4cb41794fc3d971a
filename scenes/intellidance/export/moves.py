"""A pose sheet and a clip of a movement, for people who write movements."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from intellidance import typeset
from intellidance.motion.bindings import bind
from intellidance.motion.cues import Dance, Step
from intellidance.motion.perform import perform, phrase_seconds, step_times
from intellidance.motion.steps import repertoire
from intellidance.render.clip import encode
from intellidance.render.frames import draw
from intellidance.render.quality import QUALITIES
from intellidance.stage.sheets import stack, strip
from intellidance.storage.folder import Folder
from intellidance.terminal import say
from intellidance.timeline.beats import Figure, Picture
from intellidance.timeline.camera import Camera
from intellidance.timeline.frame import FPS, SAFE, WIDTH
from intellidance.timeline.screen import Text
from perceptron_core.errors import InputError
from perceptron_core.wording import quoted, suggestion

COLUMNS, MOST_ROWS, POSES_A_SECOND = 8, 12, 8
QUALITY = QUALITIES["hd"]._replace(width=1280, height=720)


class Move(NamedTuple):
    title: str
    dance: Dance

    @classmethod
    def of(cls, title: str, steps: tuple[Step, ...]) -> "Move":
        return cls(title, Dance(phrase_seconds(steps), (0, 0), steps))

    def caption(self, time: float, timed: bool) -> str:
        steps, spans = self.dance.steps, step_times(self.dance)
        name = next((steps[i].name for i, start, end in spans if start <= time < end), "(link)")
        return f"{time:.2f} s" + f"  {name}" * (name != self.title) if timed else name


def write_moves(name: str | None, out: Path) -> list[Path]:
    """NAME.png and NAME.mp4, or with no name, repertoire.png and repertoire.mp4."""
    stem, moves = _find(name)
    typeset.require_fonts(move.title for move in moves)
    sheet, clip, folder = f"{stem}.png", f"{stem}.mp4", Folder(out)
    folder.check([sheet, clip])
    with folder.drafting(say) as drafts:
        rows = [row for n, move in enumerate(moves) for row in _rows(move, n, len(moves) == 1)]
        stack(rows, columns=1 if len(moves) == 1 else 2).save(drafts / sheet)
        size = QUALITY.width, QUALITY.height
        pictures = (_picture(move, costume) for costume, move in enumerate(moves))
        canvases = (c for p in pictures for c in draw(p, range(p.frames), "dark", size))
        (drafts / clip).write_bytes(encode((canvas.yuv() for canvas in canvases), QUALITY))
        return folder.publish(drafts)


def _find(name: str | None) -> tuple[str, list[Move]]:
    movements = {
        _stem(title): Move.of(f"{title} ({movement.form})", movement.steps)
        for title, movement in repertoire.movements().items()
    }
    if name is None:
        return "repertoire", list(movements.values())
    is_file = re.search(r"\.(toml|bvh)(#.*)?$", name, re.IGNORECASE)
    if not is_file and _stem(name) in movements:
        return _stem(name), [movements[_stem(name)]]
    if not is_file and not repertoire.find(name):
        advice = suggestion(name, [*movements, *repertoire.forms()])
        raise InputError(f"{quoted(name)} is no movement, .toml or .bvh file; {advice}")
    step = bind(name)
    return _stem(step.name) or "movement", [Move.of(step.name, (step,))]


def _stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", repertoire.plain(name)))[:60]


def _rows(move: Move, costume: int, in_full: bool) -> Iterator[Image.Image]:
    """Poses at even intervals: several rows of them in full, else one."""
    seconds = move.dance.seconds
    rows = int(np.clip(np.ceil(seconds * POSES_A_SECOND / COLUMNS), 1, MOST_ROWS if in_full else 1))
    times = (np.arange(rows * COLUMNS) + 0.5) * seconds / (rows * COLUMNS)
    for row, shown in enumerate(times.reshape(rows, COLUMNS)):
        labels = [move.caption(time, in_full) for time in shown]
        title = "" if row else move.title
        poses = perform([move.dance], shown)
        yield strip(poses, 220 if in_full else 140, [costume], labels=labels, title=title)


def _picture(move: Move, costume: int) -> Picture:
    texts = [Text(typeset.fit(move.title, 52, SAFE.width, True), (SAFE.left, 96), 52, True)]
    for index, start, end in step_times(move.dance):
        shown = ((start, 0.0), (start + 0.05, 1.0), (end - 0.05, 1.0), (end, 0.0))
        name = typeset.fit(move.dance.steps[index].name, 40, SAFE.width)
        texts.append(Text(name, ((WIDTH - typeset.width(name, 40)) / 2, 1000), 40, opacity=shown))
    figure = Figure(costume=costume, cues=(move.dance,), pool=1.0)
    frames, camera = int(move.dance.seconds * FPS), Camera(distance=4.6, down=590)
    return Picture(frames, camera, figures=(figure,), screen=tuple(texts))
