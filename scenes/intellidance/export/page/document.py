"""Fill the page's templates, and put its font and poster inside it."""

import re
from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
import uharfbuzz as hb
from jinja2 import Environment, PackageLoader, StrictUndefined

from intellidance.explain.auditions import RerankRun, run_of
from intellidance.explain.run import Run
from intellidance.export import following
from intellidance.export.briefs import briefs
from intellidance.export.excerpt import poster
from intellidance.export.page.cards import card
from intellidance.export.page.gram import gram
from intellidance.export.page.pairs import explained
from intellidance.export.page.plane import plane
from intellidance.export.page.portraits import portraits
from intellidance.export.transcript import clock
from intellidance.theme import load_theme
from intellidance.timeline import captions
from intellidance.timeline.beats import Timeline
from intellidance.timeline.frame import FPS
from intellidance.typeset.fonts import INTER
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranked import RerankTrace

PAGE = "index.html"
_FONT = "<inter>"  # stands in the page until its characters are known; escaping keeps it unique
_BRIEF, _IN_SIGHT = 110, 16  # letters of an example in a list, and those that a narrow one shows


def write_page(
    timeline: Timeline, trace: Trace | RerankTrace, theme: str, film: Path, captioned: bool = False
) -> Path:
    """Write the page beside a finished film. A `captioned` one has its captions in the picture.

    Of the trace's examples it holds only those of `timeline.cast`, and the floor's points.
    """
    run, heat_map, floor, compared, pairs = run_of(trace), None, None, [], {}
    if isinstance(run, Run):  # an audition has no sums to follow, no floor and no Gram matrix
        compared, floor = following.comparisons(timeline), plane(timeline, run)
        heat_map = gram(run, list(timeline.cast), [each.ids for each in compared])
        pairs = {pair.ids: explained(run, pair) for pair in (heat_map.pairs if heat_map else ())}
    examples = _examples(run, heat_map.rows if heat_map else list(timeline.cast))
    lesson = {
        "classes": {1: timeline.positive, -1: timeline.negative},
        "examples": examples,
        "beats": [
            {"start": start, "end": start + beat.picture.frames / FPS, "idea": beat.idea}
            for start, beat in timeline.timed()
        ],
        "captions": [(c.start, c.end, " ".join(c.lines)) for c in captions.of_film(timeline)],
        "turns": following.turns(timeline),
        "marks": following.marks(timeline),
        "comparisons": compared,
        "pairs": list(pairs.values()),
        "moments": floor.moments if floor else [],
    }
    page = (
        _template()
        .get_template(PAGE)
        .render(
            timeline=timeline,
            run=run,
            is_audition=isinstance(run, RerankRun),
            theme=theme,
            themes={name: load_theme(name) for name in ("dark", "light")},
            film=quote(film.name),
            poster=_poster(film, timeline),
            captioned=captioned,
            fps=FPS,
            chapters=following.chapters(timeline),
            portraits=portraits(timeline),
            examples=examples,
            gram=heat_map,
            pairs=pairs,
            plane=floor,
            lesson=msgspec.to_builtins(lesson, str_keys=True),
        )
    )
    path = film.with_name(PAGE)
    path.write_text(page.replace(_FONT, _font(page), 1), "utf-8")
    return path


def _examples(run: Run | RerankRun, shown: Sequence[int]) -> dict[int, dict[str, Any]]:
    """What the page knows of each example. Its number heads its column in the heat map."""
    exhibits = [run.exhibit(example) for example in shown]
    named = zip(exhibits, briefs(exhibits, _BRIEF, _IN_SIGHT), strict=True)
    return {
        x.id: {
            "number": number,
            "brief": brief,
            "label": x.label,
            "test": run.is_test(x.id),
            "card": card(x),
        }
        for number, (x, brief) in enumerate(named, 1)
    }


def _template() -> Environment:
    environment = Environment(
        loader=PackageLoader("intellidance_assets", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"clock": clock, "plain": captions.plain, "quotations": _quotations}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": ",:"}
    return environment


def _quotations(text: str) -> list[str]:
    """Every second part is quoted, and may run in a direction of its own."""
    return re.split("(?<=“)([^“”]+)(?=”)", captions.plain(text))


def _poster(film: Path, timeline: Timeline) -> str:
    image, file = poster(film, timeline.beats[0].still), BytesIO()
    image.thumbnail((1600, 900))
    image.save(file, "JPEG", quality=85)
    return b64encode(file.getvalue()).decode()


def _font(text: str) -> str:
    """Inter, cut down to these characters, with its copyright and licence notices."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(set(map(ord, text))))
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    wanted.layout_feature_tag_set.discard(int.from_bytes(b"calt"))  # it draws -> as an arrow
    wanted.name_id_set.update(hb.Set({13, 14}))
    face = hb.subset(hb.Face(hb.Blob.from_file_path(str(INTER))), wanted)
    return b64encode(face.blob.data).decode()
