"""Measure rendering from empty caches, and print a Markdown table.

    benchmarks/render.py [FILE ...] [--minutes 8] [--stock-minutes 1] [--folder DIR]

The demo is always measured, and each data file adds a column. Run it on an idle machine.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from rendering.commands import Run, run
from rendering.fidelity import inspect_films

from intellidance.lesson import gather
from intellidance.planning import plan
from intellidance.render.jobs.drawing import LONGEST
from intellidance.study import study
from intellidance.timeline.beats import Timeline

OURS = sys.executable, "-P", "-m", "intellidance"
STOCK = sys.executable, "-m", "manim", "--silent", "--progress_bar", "none", "-qh", "--fps", "30"
SCENE = "from intellidance import Lecture\nclass Film(Lecture):\n    lesson = 'lesson.toml'\n"
# By the quarters of the film's lines that come before the one replaced. Each must be spoken anew.
NEW_LINES = {
    1: "Now look at what happens here, and see if you can say why.",
    2: "Now watch what happens next, and see if you can tell why.",
    3: "Now think about what comes next, and see if you know why.",
}

Row = tuple[str, str]  # what is measured, and the result


def write_lesson(folder: Path, source: str, extra: str = "", **options: object) -> Path:
    folder.mkdir(exist_ok=True)
    keys = {"data": [source], **options}.items()
    lesson = "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys) + extra
    (folder / "lesson.toml").write_text(lesson, "utf-8")
    return folder / "lesson.toml"


def timeline_of(lesson_file: Path) -> Timeline:
    lesson = gather(lesson_file)
    return plan(lesson, study(lesson, say=lambda line: None))


def render(lesson: Path, name: str, *flags: str) -> Run:
    """Into a folder and with a cache of this name."""
    return run([*OURS, "render", lesson.name, "-o", name, *flags], lesson.parent, name)


def against_stock(source: str, minutes: float, folder: Path) -> Iterator[Row]:
    """Whole commands, without speech or music, which would cost both the same."""
    lesson = write_lesson(folder, source, minutes=minutes, voice="none", music="none")
    (folder / "scene.py").write_text(SCENE)
    ours = render(lesson, "ours")
    stock = run([*STOCK, "scene.py", "Film"], folder, "stock")
    films = folder / "ours/lecture.mp4", next(folder.glob("media/videos/scene/*/Film.mp4"))
    found = inspect_films(timeline := timeline_of(lesson), *films)
    sizes = [film.stat().st_size / 1e6 for film in films]
    yield "Length of the film for stock `manim`", f"{ours.film_seconds} s"
    yield "Times as fast as stock `manim`", _ratio(stock.wall, ours.wall, "s")
    yield "Luma PSNR, against stock's", f"{found.our_psnr:.1f} against {found.stock_psnr:.1f} dB"
    yield "File size, against stock's", _ratio(sizes[0], sizes[1], "MB")
    yield "CPU time, against the encoder's alone", _ratio(ours.cpu, found.encoding, "s")
    costs = (f"{1000 * cpu / timeline.frames:.1f} ms" for cpu in (found.drawing, found.encoding))
    yield "CPU time to draw a frame, and to encode it", ", ".join(costs)


def whole_film(source: str, minutes: float, folder: Path) -> Iterator[Row]:
    lesson = write_lesson(folder, source, minutes=minutes)
    first, timeline = render(lesson, "hd"), timeline_of(lesson)
    length = first.film_seconds
    share = f"{first.wall:.0f} s for {length} s ({first.wall / length:.0%})"
    yield "The whole film with speech and music", share
    yield "Again with nothing changed", _share(render(lesson, "hd"), first)

    keys = [spoken.line.key for beat in timeline.beats for spoken in beat.speech]

    def with_a_line_changed(quarter: int) -> str:
        key = next(key for key in keys[len(keys) * quarter // 4 :] if keys.count(key) == 1)
        changed = f'[lines]\n"{key}" = "{NEW_LINES[quarter]}"\n'
        write_lesson(folder, source, changed, minutes=minutes)
        return _share(render(lesson, "hd"), first)

    yield "Again with one spoken line changed", with_a_line_changed(2)
    yield "The same for an earlier line, and a later", ", ".join(map(with_a_line_changed, (1, 3)))

    write_lesson(folder, source, minutes=minutes)
    board = run([*OURS, "storyboard", lesson.name, "-o", "board"], folder, "board")
    yield "`storyboard`", _share(board, first)
    yield "Peak memory of a worker", f"{first.worker_memory / 1e6:.0f} MB"
    yield from scaling(first, timeline)


def draft(source: str, minutes: float, folder: Path) -> Iterator[Row]:
    done = render(write_lesson(folder, source, minutes=minutes, quality="draft"), "draft")
    yield "`--quality draft`, speech included", f"{done.wall:.0f} s for {done.film_seconds} s"


def scaling(first: Run, timeline: Timeline) -> Iterator[Row]:
    """Amdahl's law, except that no number of cores beats the longest job."""
    serial, work = first.wall - first.drawing, first.drawing * first.workers
    longest = work * LONGEST / timeline.frames
    yield "Serial share of the work", f"{serial / (serial + work):.0%} ({serial:.0f} s)"
    for cores in (16, 64):
        wall = serial + max(work / cores, longest)
        expected = f"{(serial + work) / wall:.1f}x ({wall:.0f} s)"
        yield f"Speed-up over one core to expect on {cores}", expected


def _ratio(one: float, other: float, unit: str) -> str:
    return f"{one / other:.2f}x ({one:.1f} against {other:.1f} {unit})"


def _share(again: Run, first: Run) -> str:
    return f"{again.wall:.1f} s ({again.wall / first.wall:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="data files or lessons")
    parser.add_argument("--minutes", type=float, default=8, help="the whole film; 0 skips it")
    parser.add_argument("--stock-minutes", type=float, default=1, help="the film for stock Manim")
    parser.add_argument("--draft-minutes", type=float, default=8, help="the draft")
    parser.add_argument("--folder", type=Path, help="a new folder in which to keep the films")
    options = parser.parse_args()
    sources = {"Demo": "dances"} | {path.name: str(path.resolve()) for path in options.files}
    parts = {
        whole_film: options.minutes,
        against_stock: options.stock_minutes,
        draft: options.draft_minutes,
    }
    table: dict[str, dict[str, str]] = {}
    with TemporaryDirectory() as scratch:
        if options.folder:
            options.folder.mkdir(parents=True)
        # Once only after an install, the voices download and the rasteriser compiles.
        warm = write_lesson(Path(scratch), "dances", minutes=1, acts=["crowd"], quality="draft")
        render(warm, "warm")
        for (part, minutes), (column, name) in product(parts.items(), enumerate(sources)):
            folder = (options.folder or Path(scratch)).resolve() / f"{part.__name__}{column}"
            for measure, result in part(sources[name], minutes, folder) if minutes else ():
                print(f"{name}: {measure}: {result}", file=sys.stderr)
                table.setdefault(measure, {})[name] = result
    rows = [(measure, *results.values()) for measure, results in table.items()]
    for cells in [("Measure", *sources), ("---",) * (1 + len(sources)), *rows]:
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
