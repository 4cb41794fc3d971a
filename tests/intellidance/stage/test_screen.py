"""Every text stands out by 4.5 to 1 from what is really drawn behind it."""

import numpy as np
import pytest
from msgspec.structs import replace

from intellidance import typeset
from intellidance.theme import load_theme
from intellidance.timeline.frame import FPS, HEIGHT, WIDTH
from intellidance.timeline.screen import Text
from tests.support.films import film
from tests.support.pictures import colour, coloured, pixels
from tests.support.truth.sights import Sight

pytestmark = pytest.mark.slow

_STRAY = 5  # per cent of a text's ink, which may cross a line or a speck


def luminance(colours):
    channels = colours / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def contrasts(made, beat, theme):
    """Of each text in a beat's still."""
    picture, size = beat.picture, (WIDTH, HEIGHT)
    sight, inks = Sight(made, picture, beat.still / FPS), load_theme(theme).inks
    scenery = replace(picture, screen=tuple(n for n in picture.screen if not isinstance(n, Text)))
    behind, whole = (pixels(each, beat.still, theme, size) for each in (scenery, picture))
    view = picture.camera.at(sight.time)
    grounds = {
        d.figure.id: (d.spot[0], sight.now(d.figure.height), d.spot[1]) for d in sight.dancers
    }
    grounds[None] = 0, 0, 0
    lit = {node.at for node in sight.nodes(Text) if node.only}
    for text in sight.nodes(Text, 0.99):
        box, pin = text.box.moved(sight.now(text.dx), sight.now(text.dy)), text.pin
        if text.only and (lit_at := typeset.extents(text.text, text.size, text.only, text.bold)):
            box = box._replace(left=box.left + lit_at[0][0], right=box.left + lit_at[0][1])
        if pin and pin.figure not in grounds:
            continue
        if pin:
            box = box.moved(*view.project(np.add(grounds[pin.figure], (pin.x, pin.y, pin.z))))
        left, top, right, bottom = (max(round(edge), 0) for edge in box)
        window = np.s_[top:bottom, left:right]
        letters = coloured(whole[window], inks[text.ink], 12) & (whole != behind)[window].any(-1)
        if letters.any():
            ratios = (luminance(behind[window][letters]) + 0.05) / (
                luminance(colour(inks[text.ink])) + 0.05
            )
            yield text, np.percentile(np.maximum(ratios, 1 / ratios), _STRAY)
        elif text.at not in lit:  # or else its lit copy covers it
            yield text, 1


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("name", ["dances", "two rings", "reviews", "cat, cart", "svm or plain"])
def test_text_has_contrast_with_what_is_behind_it(name, theme):
    made, worst = film(name), {}
    for number, beat in enumerate(made.timeline.beats, 1):
        for text, ratio in contrasts(made, beat, theme):
            found = (
                ratio,
                f"beat {number} ({beat.act}): {text.text!r} in {text.ink} has {ratio:.1f}",
            )
            worst[beat.act, text.ink] = min(found, worst.get((beat.act, text.ink), found))
    assert len(worst) > 5
    assert [fault for ratio, fault in worst.values() if ratio < 4.5] == []
