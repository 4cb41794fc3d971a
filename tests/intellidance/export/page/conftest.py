"""Pages made from real traces and timelines, beside a blank film of the right length."""

import json
import re
import shutil
from functools import cache
from typing import NamedTuple

import av
import numpy as np
import pytest

from intellidance.export.page import write_page
from intellidance.lesson import gather
from intellidance.pipeline import plan
from intellidance.study import study
from intellidance.timeline.beats import Timeline
from intellidance.timeline.frame import FPS
from perceptron_core.trace.record import Trace

MARKUP = "</script><img src=x>&amp;{{1}}<inter>"
FILLER = [f"w{number}" for number in range(1500)]


def nested(depth, word):
    return "(A (B b) " * depth + f"(C (D {word}) (E e))" + ")" * depth


# A sample's name or the lines of a file, and the options.
LESSONS = {
    "dances": ("dances", {"minutes": 5}),
    "strings": ("strings", {}),
    "voted": ("xor", {"learner": "voted", "minutes": 4}),
    "svm": ("xor", {"learner": "svm", "kernel": "linear()", "minutes": 3}),
    "markup": (
        [f"<b>yes\ta <i> b {MARKUP}", f'no"</title>\ta <i> c {MARKUP}', "<b>yes\tb <!-- d"],
        {"title": MARKUP, "tokens": "exact", "format": "lines"},
    ),
    "ties": (
        ["no\taa", "yes\tbb", "no\tcc", "yes\tdd"],
        {"ties": "mistake", "order": "file", "minutes": 8},
    ),
    "long": (
        [f"yes\t{' '.join(FILLER)} red fat hen", "no\tred hen " + "z " * 1500],
        {"kernel": "subsequence(length=2)"},
    ),
    "deep": ([f"yes\t{nested(400, 'x')}", "no\t(S (C (D x) (E e)) " + "(F f) " * 400 + ")"], {}),
}


class Made(NamedTuple):
    path: object
    timeline: Timeline
    trace: Trace
    lesson: dict


def blank_film(path, seconds):
    with av.open(str(path), "w") as film:
        stream = film.add_stream("h264", rate=2, width=64, height=36)
        for second in range(2 * seconds):
            frame = av.VideoFrame.from_ndarray(np.zeros((36, 64, 3), np.uint8))
            frame.pts = second
            film.mux(stream.encode(frame))
        film.mux(stream.encode())


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    @cache
    def make(name):
        folder, (source, options) = tmp_path_factory.mktemp(name), LESSONS[name]
        if isinstance(source, list):
            (folder / "data.txt").write_text("\n".join(source), "utf-8")
            source, options = folder / "data.txt", {"holdout": 0, **options}
        lesson = gather(source, **{"minutes": 1, **options})
        trace = study(lesson, folder / "trace.jsonl", lambda _: None)
        timeline = plan(lesson, trace)
        blank_film(folder / "lecture.mp4", timeline.frames // FPS)
        path = write_page(timeline, trace, "dark", folder / "lecture.mp4")
        data = re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"))[1]
        return Made(path, timeline, trace, json.loads(data))

    return make


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    quiet = "gpu", "quic", "background-networking", "component-update", "sync"
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in quiet)]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser, made):
    """Open a page from disk. It must raise no error, and load nothing but itself and its film."""
    errors, requests, pages = [], set(), []

    def open_page(name, width=1280):
        page = browser.new_page(viewport={"width": width, "height": 800}, reduced_motion="reduce")
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.add(request.url))
        page.goto(made(name).path.as_uri())
        page.wait_for_selector("#both figure")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not errors
    for url in requests:
        assert re.fullmatch(r"data:.*|file:.*/(index\.html|lecture\.mp4)", url)
