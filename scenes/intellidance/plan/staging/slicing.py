"""Slice a finished staging into its timeline: for each beat, a picture that stands alone."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from intellidance import typeset
from intellidance.plan.staging.stage import Stage
from intellidance.plan.staging.traffic import steer
from intellidance.timeline import captions
from intellidance.timeline.beats import Beat, Light, Picture, Speaker, Timeline
from intellidance.timeline.events import Shown
from intellidance.timeline.frame import FPS, SAFE, WIDTH
from intellidance.timeline.screen import Flat, Text

_CAPTION_Y, _CAPTION_SIZE, _FADE = 1004, 34, 0.1


def timeline_of(
    stage: Stage,
    title: str,
    classes: Mapping[int, str],
    pair: tuple[int, int] | None,
    captioned: bool,
) -> Timeline:
    """A `captioned` film has its dialogue set in the picture."""
    text = stage.text
    speakers: dict[Speaker, str] = {"machine": text("film.machine"), "user": text("film.user")}
    steer([who for who in stage.company.everyone if who.wakes is None], stage.clock.now)
    beats = tuple(_pictured(stage, speakers if captioned else None))
    nodes = (node for beat in beats for node in beat.picture.screen)
    typeset.require_fonts({n.text for n in nodes if isinstance(n, Text) and not n.formula})
    shown = (event.example for beat in beats for event in beat.events if isinstance(event, Shown))
    costumes = stage.company.costumes
    cast = {example: costumes.setdefault(example, len(costumes)) for example in shown}
    return Timeline(
        title=title,
        positive=classes.get(1, ""),
        negative=classes.get(-1, ""),
        acts={act: stage.chapter(act) for act in stage.acts},
        speakers=speakers,
        cast=cast,
        pair=pair,
        beats=beats,
        wordings=tuple(stage.script.used),
    )


def _pictured(stage: Stage, speakers: dict[Speaker, str] | None) -> Iterator[Beat]:
    start, everyone = 0.0, stage.company.everyone
    for beat in stage.beats:
        end = start + beat.picture.frames / FPS
        nodes = stage.scenery.between(start, end)
        looks = ((name, share.between(start, end)) for name, share in stage.looks.items())
        flat = (node for node in nodes if isinstance(node, Flat))
        picture = Picture(
            frames=beat.picture.frames,
            camera=stage.camera.between(start, end),
            light=Light(tuple(look for look in looks if look[1])),
            figures=tuple(f for who in everyone for f in who.figures(start, end, stage.clock.now)),
            world=tuple(node for node in nodes if not isinstance(node, Flat)),
            screen=(*flat, *(_captions(beat, speakers) if speakers else ())),  # type: ignore[arg-type]
        )
        yield replace(beat, picture=picture)
        start = end


def _captions(beat: Beat, speakers: dict[Speaker, str]) -> Iterator[Text]:
    """A caption's two short lines make one here, to stay within the lowest tenth of the frame."""
    for spoken in beat.speech:
        for caption in captions.cut(spoken, speakers[spoken.line.speaker]):
            since, until = round(caption.start, 2), round(caption.end, 2)
            shown = (since, 0.0), (since + _FADE, 1.0), (until - _FADE, 1.0), (until, 0.0)
            text = typeset.fit(" ".join(caption.lines), _CAPTION_SIZE, SAFE.width)
            left = (WIDTH - typeset.width(text, _CAPTION_SIZE)) / 2
            yield Text(text, (left, _CAPTION_Y), _CAPTION_SIZE, opacity=shown, act=beat.act)
