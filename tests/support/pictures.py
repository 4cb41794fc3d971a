"""Pictures made by hand, and the pixels of any picture."""

from intellidance.timeline.beats import Beat, Timeline


def timeline_of(*pictures):
    return Timeline(
        title="",
        positive="Spam",
        negative="Ham",
        acts={"crowd": ""},
        speakers={"machine": "Machine", "user": "User"},
        cast={},
        pair=None,
        beats=tuple(Beat(act="crowd", idea="", action="", picture=p, still=0) for p in pictures),
    )
