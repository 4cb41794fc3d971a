"""Slice a finished show into its timeline: for each beat, a picture that stands alone."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from intellidance import typeset
from intellidance.plan.props import Text
from intellidance.plan.show import Show
from intellidance.plan.subtitles import subtitles
from intellidance.plan.timeline import FPS, Beat, Picture, Shot, Speaker, Timeline
from intellidance.plan.traffic import steer


def reel(show: Show, captions: bool, acts: Collection[str], cast: Iterable[int]) -> Timeline:
    """These acts of the film; with `captions`, the dialogue is set in the picture."""
    text = show.script.text
    speakers: dict[Speaker, str] = {"machine": text("film.machine"), "user": text("film.user")}
    steer(show.company.everyone, show.now)
    beats = [beat for beat in _pictured(show, speakers if captions else None) if beat.act in acts]
    props = (prop for beat in beats for prop in beat.picture.props)
    typeset.require_fonts({p.text for p in props if isinstance(p, Text) and not p.formula})
    return Timeline(
        title=show.title,
        positive=show.story.classes[1],
        negative=show.story.classes[-1],
        acts={beat.act: text(f"{beat.act}.chapter") for beat in beats},
        speakers=speakers,
        cast={example: show.name(example) for example in cast},
        pair=show.pair,
        beats=tuple(beats),
    )


def _pictured(show: Show, speakers: dict[Speaker, str] | None) -> Iterator[Beat]:
    start, everyone = 0.0, show.company.everyone
    for beat in show.beats:
        end = start + beat.picture.frames / FPS
        picture = Picture(
            beat.picture.frames,
            Shot(**{name: dial.between(start, end) for name, dial in show.camera.items()}),
            tuple(figure for who in everyone for figure in who.figures(start, end, show.now)),
            show.scenery.between(start, end) + (subtitles(beat, speakers) if speakers else ()),
        )
        yield replace(beat, picture=picture)
        start = end
