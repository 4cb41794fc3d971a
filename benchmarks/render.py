"""Measure rendering against its targets, from empty caches, and print a Markdown table.

    benchmarks/render.py [FILE ...] [--minutes 6] [--stock-minutes 1] [--long-minutes 15]

The demo is always measured, and each data file adds a column. Run it on an idle machine.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from rendering.commands import Run, run
from rendering.fidelity import inspect_films

from intellidance.lesson import gather
from intellidance.planning import plan
from intellidance.render.clip import cut
from intellidance.render.quality import QUALITIES
from intellidance.study import study
from intellidance.timeline.beats import Timeline

OURS = sys.executable, "-P", "-m", "intellidance"
STOCK = sys.executable, "-m", "manim", "--silent", "--progress_bar", "none", "-qh", "--fps", "30"
SCENE = "from intellidance import Lecture\nclass Film(Lecture):\n    lesson = 'lesson.toml'\n"
WITH_STOCK_ENCODER = """
import sys
from intellidance.cli import main
from intellidance.render.quality import QUALITIES
QUALITIES["hd"] = QUALITIES["hd"]._replace(x264={"preset": "medium", "crf": "23"})
sys.exit(main())
"""

Row = tuple[str, str, str]  # what is measured, its target, and the result


def write_lesson(folder: Path, source: str, extra: str = "", **options: object) -> Path:
    folder.mkdir(exist_ok=True)
    keys = {"data": [source], **options}.items()
    lesson = "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys) + extra
    (folder / "lesson.toml").write_text(lesson, "utf-8")
    return folder / "lesson.toml"


def timeline_of(lesson_file: Path) -> Timeline:
    lesson = gather(lesson_file)
    return plan(lesson, study(lesson, say=lambda line: None))


def render(lesson: Path, name: str, *flags: str, command: tuple[str, ...] = OURS) -> Run:
    """Into a folder and with a cache of this name."""
    return run([*command, "render", lesson.name, "-o", name, *flags], lesson.parent, name)


def against_stock(source: str, minutes: float, folder: Path) -> Iterator[Row]:
    """Whole commands, without speech or music, which would cost both the same."""
    lesson = write_lesson(folder, source, minutes=minutes, voice="none", music="none")
    (folder / "scene.py").write_text(SCENE)
    ours = render(lesson, "ours")
    equal = render(lesson, "equal", command=(sys.executable, "-P", "-c", WITH_STOCK_ENCODER))
    stock = run([*STOCK, "scene.py", "Film"], folder, "stock")
    ours_for_stock = (f"--encoder-option={k}={v}" for k, v in QUALITIES["hd"].x264.items())
    quick = run([*STOCK, *ours_for_stock, "--media_dir=quick", "scene.py", "Film"], folder, "quick")
    films = folder / "ours/lecture.mp4", next(folder.glob("media/videos/scene/*/Film.mp4"))
    found = inspect_films(timeline_of(lesson), *films)
    sizes = [film.stat().st_size / 1e6 for film in films]
    yield f"Against stock `manim`, {minutes:g} min at 1080p30", "4x or more", _faster(ours, stock)
    psnr = f"{found.our_psnr:.1f} against {found.stock_psnr:.1f} dB"
    yield "Luma PSNR against lossless frames", "no lower", psnr
    size = f"{sizes[0] / sizes[1]:.2f}x ({sizes[0]:.1f} against {sizes[1]:.1f} MB)"
    yield "File size", "2x or less", size
    yield "Both with our encoder settings", "2x or more", _faster(ours, quick)
    yield "Both with stock's encoder settings", "2x or more", _faster(equal, stock)
    limit = f"{ours.cpu / found.encoding:.2f}x ({ours.cpu:.0f} against {found.encoding:.0f} s)"
    yield "CPU time against the encoder alone, whole command", "1.6x or less", limit
    clips = f"{(found.drawing + found.encoding) / found.encoding:.2f}x"
    yield "The same, for drawing and encoding only", "", clips


def whole_film(source: str, minutes: float, folder: Path) -> Iterator[Row]:
    lesson = write_lesson(folder, source, minutes=minutes)
    first, timeline = render(lesson, "hd"), timeline_of(lesson)
    length = first.film_seconds
    share = f"{first.wall / length:.0%} ({first.wall:.0f} s for {length:.0f} s)"
    yield f"{minutes:g} min with speech and music, of playing time", "under 50%", share
    yield "Again with nothing changed", "under 3%", _share(render(lesson, "hd"), first)

    lines = [spoken.line for beat in timeline.beats for spoken in beat.speech]
    keys = [line.key for line in lines]
    key = next(key for key in keys[len(keys) // 2 :] if keys.count(key) == 1)
    changed = f'[lines]\n"{key}" = "Now watch what happens next, and see if you can tell why."\n'
    write_lesson(folder, source, changed, minutes=minutes)
    yield "Again with one spoken line changed", "under 10%", _share(render(lesson, "hd"), first)

    write_lesson(folder, source, minutes=minutes)
    draft = render(lesson, "draft", "--quality", "draft")
    speed = f"{length / draft.wall:.1f}x ({draft.wall:.0f} s)"
    yield "`--quality draft`, speech included, times real time", "8x", speed
    board = run([*OURS, "storyboard", lesson.name, "-o", "board"], folder, "board")
    yield "`storyboard`", "about 10 s", f"{board.wall:.1f} s"
    yield from scaling(first, timeline)


def scaling(first: Run, timeline: Timeline) -> Iterator[Row]:
    """Amdahl's law, except that no number of cores beats the longest clip."""
    clips = cut(timeline, "dark", QUALITIES["hd"])
    serial, work = first.wall - first.drawing, first.drawing * first.workers
    longest = work * max(len(clip.frames) for clip in clips) / timeline.frames
    yield "Serial share of the work", "", f"{serial / (serial + work):.0%} ({serial:.0f} s)"
    for cores in (16, 64):
        wall = serial + max(work / cores, longest)
        expected = f"{(serial + work) / wall:.1f}x ({wall:.0f} s)"
        yield f"Speed-up over one core to expect on {cores}", "", expected


def memory(source: str, minutes: float, folder: Path) -> Iterator[Row]:
    peaks = []
    for length in (1, minutes):
        lesson = write_lesson(folder, source, minutes=length, voice="none", music="none")
        done = render(lesson, f"{length:g}")
        peaks.append(f"{done.worker_memory / 1e6:.0f} MB at {done.film_seconds / 60:.0f} min")
    yield "Peak memory of a worker at 1080p", "under 600 MB, level", "; ".join(peaks)


def _faster(ours: Run, stock: Run) -> str:
    return f"{stock.wall / ours.wall:.1f}x ({ours.wall:.1f} against {stock.wall:.0f} s)"


def _share(again: Run, first: Run) -> str:
    return f"{again.wall / first.wall:.1%} ({again.wall:.1f} s)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="data files or lessons")
    parser.add_argument("--minutes", type=float, default=6, help="the whole film; 0 skips it")
    parser.add_argument("--stock-minutes", type=float, default=1, help="the film for stock Manim")
    parser.add_argument("--long-minutes", type=float, default=15, help="the film for memory")
    options = parser.parse_args()
    sources = {"Demo": "dances"} | {path.name: str(path.resolve()) for path in options.files}
    table: dict[tuple[str, str], dict[str, str]] = {}
    with TemporaryDirectory() as scratch:
        # Once only after an install, the voices download and the rasteriser compiles.
        render(
            write_lesson(Path(scratch), "dances", minutes=1, acts=["crowd"]),
            "warm",
            "--quality",
            "draft",
        )
        for column, (name, source) in enumerate(sources.items()):
            parts = {against_stock: options.stock_minutes, whole_film: options.minutes}
            parts[memory] = 0 if column else options.long_minutes
            for part, minutes in parts.items():
                folder = Path(scratch) / f"{part.__name__}{column}"
                for measure, target, result in part(source, minutes, folder) if minutes else ():
                    print(f"{name}: {measure}: {result}", file=sys.stderr)
                    table.setdefault((measure, target), {})[name] = result
    rows = [(*row, *(results.get(n, "") for n in sources)) for row, results in table.items()]
    for cells in [("Measure", "Target", *sources), ("---",) * (2 + len(sources)), *rows]:
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
