"""The film in words, as Markdown: what is said, and what is seen."""

import re
from pathlib import Path

from intellidance.export.following import chapters
from intellidance.timeline.beats import Timeline
from intellidance.timeline.captions import plain


def write_transcript(timeline: Timeline, path: Path) -> Path:
    paragraphs = [f"# {_escape(timeline.title)}", "What happens on stage is in italics."]
    for chapter in chapters(timeline):
        paragraphs.append(f"## {_escape(chapter.title)} ({clock(chapter.start)})")
        previous = ""
        for start, beat in chapter.beats:
            if (action := _escape(beat.action)) and action != previous:
                paragraphs.append(f"`{clock(start)}` *{action}*")
                previous = action
            for spoken in beat.speech:
                name = _escape(timeline.speakers[spoken.line.speaker])
                said = f"**{name}:** {_escape(spoken.line.text)}"
                paragraphs.append(f"`{clock(start + spoken.start)}` {said}")
    path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    return path


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _escape(text: str) -> str:
    """Escape inline markup and `$`. Block markup is safe: a user's text never starts a line."""
    return re.sub(r"[\\`*_\[\]<>&#|~$]|:(?=//)", r"\\\g<0>", plain(text))
