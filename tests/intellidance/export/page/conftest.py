"""Pages made from real traces and timelines, beside a blank film of the right length."""

import json
import random
import re
from functools import cache
from math import cos, sin
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import pytest

from intellidance import typeset
from intellidance.explain.run import Run
from intellidance.export.page import write_page
from intellidance.lesson import gather
from intellidance.planning import plan
from intellidance.study import study
from intellidance.timeline.beats import Timeline
from intellidance.timeline.frame import FPS
from perceptron_core.trace.record import Trace
from tests.support import browsers
from tests.support.films import film

MARKUP = "</script><img src=x>&amp;{{1}}<inter>"
FILLER = [f"w{number}" for number in range(1500)]
ADDRESS = "see https://example.org/teaching/kernels/autumn/week-{}/notes.html today"
SCRIPTS = [
    "yes\tשלום לכם " + "עוד מילה אחת " * 150 + "סוף טוב",
    "no\tאנחנו אוהבים San Francisco Bay בקיץ סוף טוב",
    f"yes\t{ADDRESS.format(1)}",
    f"no\t{ADDRESS.format(2)}",
    "yes\tgo a->b at 640x480 today",
    "no\t👩‍🔬 😀 नमस्ते क्षत्रिय today",
]
INCOME = "Income of the household in the twelve months before the interview ({})"


def nested(depth, word):
    return "(A (B b) " * depth + f"(C (D {word}) (E e))" + ")" * depth


def reviews(count=240):
    chance, words = random.Random(0), [f"{a}{b}" for a in "bdfgklmp" for b in ("at", "in", "og")]
    for number in range(count):
        hint = chance.choice((["good", "fine", "slow"], ["poor", "slow", "fine"])[number % 2])
        yield f"{('yes', 'no')[number % 2]}\tThe {' '.join(chance.sample(words, 4))} was {hint}."


def rings(count=600):
    chance = random.Random(0)
    yield "width\theight\tlabel"
    for number in range(count):
        radius, angle = 10 + 12 * (number % 2) + chance.gauss(0, 3), chance.uniform(0, 6.28)
        yield f"{50 + radius * cos(angle):.1f}\t{radius * sin(angle):.1f}\t{'ab'[number % 2]}"


def incomes(count=20):
    chance = random.Random(0)
    yield "\t".join([*map(INCOME.format, ("father", "mother")), "town", "renewed"])
    for number in range(count):
        amounts = (chance.randrange(20_000, 60_000) + 20_000 * (number % 2) for _ in range(2))
        yield "{}\t{}\t{}\t{}".format(*amounts, chance.choice(["Ayr", "Ely"]), number % 2)


# A sample's name or the lines of a file, and the options.
LESSONS = {
    "dances": ("dances", {"minutes": 6}),
    "strings": ("strings", {"minutes": 4}),
    "voted": ("xor", {"learner": "voted", "minutes": 4}),
    "svm": ("xor", {"learner": "svm", "acts": ["learning", "cost"]}),
    "reviews": (list(reviews()), {"holdout": 0.25, "minutes": 6}),
    "combined": (list(reviews(12)), {"kernel": "normalized(ngram(length=2)) + 0.3 * linear()"}),
    "rings": (list(rings()), {"kernel": "rbf(gamma=2)", "holdout": 0.25, "minutes": 2}),
    "incomes": (list(incomes()), {"minutes": 3}),
    "nobody": (list(rings(40)), {"acts": ["finale"]}),
    "markup": (
        [f"<b>yes\ta <i> b {MARKUP}", f'no"</title>\ta <i> c {MARKUP}', "<b>yes\tb <!-- d"],
        {"title": MARKUP, "tokens": "exact", "format": "lines", "acts": ["crowd", "cost"]},
    ),
    "scripts": (SCRIPTS, {"tokens": "exact", "format": "lines", "acts": ["crowd", "cost"]}),
    "ties": (["no\taa", "yes\tbb", "no\tcc", "yes\tdd"], {"ties": "mistake", "order": "file"}),
    "long": (
        [f"yes\t{' '.join(FILLER)} red fat hen", "no\tred hen " + "z " * 1500],
        {"kernel": "subsequence(length=2, min_length=2)", "acts": ["cost"]},
    ),
    "deep": (
        [f"yes\t{nested(400, 'x')}", "no\t(S (C (D x) (E e)) " + "(F f) " * 400 + ")"],
        {"acts": ["cost"]},
    ),
}


class Made(NamedTuple):
    path: Path
    timeline: Timeline
    trace: Trace
    run: Run
    lesson: dict


def blank_film(path, seconds):
    with av.open(str(path), "w") as file:
        stream = file.add_stream("h264", rate=2, width=64, height=36, options={"g": "4"})
        for second in range(2 * seconds):
            frame = av.VideoFrame.from_ndarray(np.zeros((36, 64, 3), np.uint8))
            frame.pts = second
            file.mux(stream.encode(frame))
        file.mux(stream.encode())


def page_of(timeline, trace, folder):
    blank_film(folder / "lecture.mp4", timeline.frames // FPS)
    path = write_page(timeline, trace, "dark", folder / "lecture.mp4")
    data = re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"))[1]
    return Made(path, timeline, trace, Run(trace), json.loads(data))


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    @cache
    def make(name):
        """One of ours, or else one of the runs that between them reach every outcome."""
        folder = tmp_path_factory.mktemp("page")
        if name not in LESSONS:
            timeline, (trace,), _ = film(name.removeprefix("run: "))
            return page_of(timeline, trace, folder)
        source, options = LESSONS[name]
        if isinstance(source, list):
            if typeset.missing("".join(source)):
                pytest.skip("a font for one of its scripts is not installed")
            (folder / "data.txt").write_text("\n".join(source), "utf-8")
            source, options = folder / "data.txt", {"holdout": 0, **options}
        lesson = gather(source, **{"minutes": 1, **options})
        trace = study(lesson, None, lambda _: None)
        return page_of(plan(lesson, trace), trace, folder)

    return make


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    with getattr(browsers, request.param)(tmp_path_factory.mktemp("profile")) as open_tab:
        yield open_tab


@pytest.fixture
def visit(browser, made):
    """Open a page from disk. It must raise no error, and load nothing but itself and its film."""
    tabs = []

    def open_page(name, width=1280, height=800):
        path = name if isinstance(name, Path) else made(name).path
        tabs.append(tab := browser(path.as_uri(), {"width": width, "height": height}))
        tab.until("(film.readyState || film.error) && (!$('#both') || $('#both figure'))")
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
        assert not tab.errors
        for url in tab.requests:
            assert re.fullmatch(r"data:.*|file:.*/(index\.html|lecture\.mp4)", url)
