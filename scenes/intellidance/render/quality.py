"""Sizes, frame rates and encoder settings."""

from typing import NamedTuple

from intellidance.render.options import QualityName


class Quality(NamedTuple):
    width: int
    height: int
    step: int  # every `step`-th frame of the timeline is drawn
    x264: dict[str, str]
    cost: float  # rough CPU seconds for a second of film, for the first estimate


COLOURS = {
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "bt709",
    "color_range": "tv",
}

# One quantiser for the whole frame leaves blocks in the backdrop. With the look-ahead (`mbtree`)
# x264 spends its bits on what is smooth and stays in view, and even a quick preset is clean.
_X264 = {
    "preset": "superfast",
    "crf": "19.3",
    "mbtree": "1",
    "rc-lookahead": "16",
    "chromaoffset": "-2",
    # What follows costs time and gains nothing on these frames.
    "b_strategy": "0",
    "sc_threshold": "0",
    "weightp": "0",
    "weightb": "0",
}

QUALITIES: dict[QualityName, Quality] = {
    "draft": Quality(854, 480, 2, _X264, 0.1),
    "hd": Quality(1920, 1080, 1, _X264, 0.45),
    "4k": Quality(3840, 2160, 1, _X264, 1.3),
}
