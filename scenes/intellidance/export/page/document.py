"""Fill the page's templates, and put its font and poster inside it."""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec
import uharfbuzz as hb
from jinja2 import Environment, PackageLoader, StrictUndefined

from intellidance.explain.run import Run
from intellidance.export.excerpt import poster
from intellidance.export.page.following import follow
from intellidance.export.page.gram import gram
from intellidance.export.page.portraits import portraits
from intellidance.export.transcript import clock
from intellidance.theme import load_theme
from intellidance.timeline import captions
from intellidance.timeline.beats import Beat, Timeline
from intellidance.timeline.frame import FPS
from intellidance.typeset.fonts import INTER
from perceptron_core.trace.record import Trace

PAGE = "index.html"
_FONT = "<inter>"  # stands in the page until its characters are known; escaping keeps it unique


class Chapter(NamedTuple):
    title: str
    start: float
    end: float
    beats: list[tuple[float, Beat]]


def write_page(
    timeline: Timeline, trace: Trace, theme: str, film: Path, captioned: bool = False
) -> Path:
    """Write the page beside a finished film. A `captioned` one has its captions in the picture."""
    story = Run(trace)
    heat_map = gram(timeline, story)
    lesson = {
        "classes": {1: timeline.positive, -1: timeline.negative},
        "dancers": {e: {"name": n.name, "label": story.label(e)} for e, n in timeline.cast.items()},
        "beats": follow(timeline),
        "captions": [(c.start, c.end, " ".join(c.lines)) for c in captions.of_film(timeline)],
        "examples": heat_map.examples,
        "pairs": heat_map.pairs,
    }
    page = (
        _template()
        .get_template(PAGE)
        .render(
            timeline=timeline,
            story=story,
            theme=theme,
            themes={name: load_theme(name) for name in ("dark", "light")},
            film=quote(film.name),
            poster=_poster(film, timeline),
            captioned=captioned,
            fps=FPS,
            chapters=list(_chapters(timeline)),
            portraits=portraits(timeline),
            gram=heat_map,
            lesson=msgspec.to_builtins(lesson, str_keys=True),
        )
    )
    path = film.with_name(PAGE)
    path.write_text(page.replace(_FONT, _font(page), 1), "utf-8")
    return path


def _template() -> Environment:
    environment = Environment(
        loader=PackageLoader("intellidance_assets", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"clock": clock, "plain": captions.plain}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": ",:"}
    return environment


def _chapters(timeline: Timeline) -> Iterator[Chapter]:
    for act, timed in groupby(timeline.timed(), lambda pair: pair[1].act):
        beats = list(timed)
        start, last = beats[-1]
        yield Chapter(timeline.acts[act], beats[0][0], start + last.picture.frames / FPS, beats)


def _poster(film: Path, timeline: Timeline) -> str:
    """The first beat as it ends: the next opens on a key frame, which is quick to decode."""
    frame = min(timeline.beats[0].picture.frames, timeline.frames - 1)
    image, file = poster(film, frame), BytesIO()
    image.thumbnail((1600, 900))
    image.save(file, "JPEG", quality=85)
    return b64encode(file.getvalue()).decode()


def _font(text: str) -> str:
    """Inter, cut down to these characters, with its copyright and licence notices."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(set(map(ord, text))))
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    wanted.name_id_set.update(hb.Set({13, 14}))
    face = hb.subset(hb.Face(hb.Blob.from_file_path(str(INTER))), wanted)
    return b64encode(face.blob.data).decode()
