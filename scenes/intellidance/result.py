"""What a render gives back."""

import base64
import html
import mimetypes
import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from intellidance.timeline.beats import Timeline

_LARGEST_EMBEDDED = 20 * 10**6  # bytes


@dataclass(frozen=True)
class Result:
    path: Path
    """The film, or the storyboard's sheet."""
    files: tuple[Path, ...] = field(repr=False)
    """Everything that was written."""
    timeline: Timeline = field(repr=False)

    def _repr_html_(self) -> str:
        """For Jupyter. A small file goes into the notebook, so it shows wherever that is opened."""
        if self.path.stat().st_size <= _LARGEST_EMBEDDED:
            kind = mimetypes.guess_type(self.path.name)[0]
            source = f"data:{kind};base64,{base64.b64encode(self.path.read_bytes()).decode()}"
        else:
            source = f"{quote(os.fsencode(os.path.relpath(self.path)))}?{self.path.stat().st_mtime}"
        title = html.escape(self.timeline.title)
        if self.path.suffix == ".png":
            return f'<img src="{source}" alt="{title}" style="max-width: 100%">'
        return f'<video src="{source}" title="{title}" controls style="max-width: 100%"></video>'
