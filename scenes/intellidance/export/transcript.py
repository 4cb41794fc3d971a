"""The film in words, as Markdown: what is said, and what is seen."""

import re
from itertools import groupby
from pathlib import Path

from intellidance.timeline.beats import Timeline
from intellidance.timeline.captions import plain


def write_transcript(timeline: Timeline, path: Path) -> Path:
    paragraphs = [f"# {_escape(timeline.title)}", "What happens on stage is in italics."]
    for act, timed in groupby(timeline.timed(), lambda pair: pair[1].act):
        beats, seen = list(timed), ""
        paragraphs.append(f"## {_escape(timeline.acts[act])} ({clock(beats[0][0])})")
        for start, beat in beats:
            if (action := _escape(beat.action)) and action != seen:
                paragraphs.append(f"`{clock(start)}` *{(seen := action)}*")
            for spoken in beat.speech:
                name = _escape(timeline.speakers[spoken.line.speaker])
                said = f"**{name}:** {_escape(spoken.line.text)}"
                paragraphs.append(f"`{clock(start + spoken.start)}` {said}")
    path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    return path


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _escape(text: str) -> str:
    """Text never starts a line here, so only inline markup matters; `$` is mathematics to some."""
    return re.sub(r"[\\`*_\[\]<>&#|~$]|:(?=//)", r"\\\g<0>", plain(text))
