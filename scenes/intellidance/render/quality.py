"""Sizes, frame rates and encoder settings."""

from typing import NamedTuple

from intellidance.render.options import QualityName


class Quality(NamedTuple):
    width: int
    height: int
    step: int  # every `step`-th frame of the timeline is drawn
    x264: dict[str, str]
    cost: float  # rough CPU seconds for a second of film, for the first estimate


# A fixed quantiser spares x264 its look-ahead, which is half of its time on these frames. A fine
# key frame does that job for the still scenery, and B-frames clear the specks that dancers leave.
_FIXED = {"qp": "24", "i_qfactor": "0.4", "bf": "3", "b_strategy": "0", "sc_threshold": "0"}
_FINE = _FIXED | {"preset": "veryfast", "weightp": "0", "chromaoffset": "-2"}
_QUICK = _FIXED | {"preset": "superfast", "weightp": "0"}

QUALITIES: dict[QualityName, Quality] = {
    "draft": Quality(854, 480, 2, _QUICK, 0.1),
    "hd": Quality(1920, 1080, 1, _FINE, 0.45),
    "4k": Quality(3840, 2160, 1, _FINE, 1.3),
}
