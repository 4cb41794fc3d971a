"""Captions set in the picture, for a film with no voices."""

from intellidance import captions, typeset
from intellidance.plan import boxes
from intellidance.plan.props import WIDTH, Text
from intellidance.plan.timeline import Beat, Speaker

_Y, _SIZE, _FADE = 1004, 34, 0.1


def subtitles(beat: Beat, speakers: dict[Speaker, str]) -> tuple[Text, ...]:
    """A caption's two short lines make one here, to stay within the lowest tenth of the frame."""
    texts = []
    for spoken in beat.speech:
        for caption in captions.cut(spoken, speakers[spoken.line.speaker]):
            since, until = round(caption.start, 2), round(caption.end, 2)
            shown = (since, 0.0), (since + _FADE, 1.0), (until - _FADE, 1.0), (until, 0.0)
            text = typeset.fit(" ".join(caption.lines), _SIZE, boxes.RIGHT - boxes.LEFT)
            texts.append(Text(text, (WIDTH / 2, _Y), _SIZE, opacity=shown))
    return tuple(texts)
