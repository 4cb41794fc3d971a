"""Sizes, frame rates and encoder settings."""

from typing import NamedTuple

from intellidance.render.options import QualityName


class Quality(NamedTuple):
    width: int
    height: int
    step: int  # every `step`-th frame of the timeline is drawn
    x264: dict[str, str]
    cost: float  # rough CPU seconds for a second of film, for the first estimate


_FINE = {"preset": "veryfast", "crf": "20"}
_QUICK = {"preset": "superfast", "crf": "24"}

QUALITIES: dict[QualityName, Quality] = {
    "draft": Quality(854, 480, 2, _QUICK, 0.1),
    "hd": Quality(1920, 1080, 1, _FINE, 0.5),
    "4k": Quality(3840, 2160, 1, _FINE, 1.7),
}
