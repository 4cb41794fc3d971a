"""The keys under which clips are stored: a hash of what each shows, and of all that draws it."""

from collections.abc import Sequence
from itertools import groupby

from intellidance.render.clip import Clip
from intellidance.render.fingerprint import fingerprint, fonts
from intellidance.stage.contents import Contents
from intellidance.storage.store import Store, digest


def keys_of(clips: Sequence[Clip], store: Store) -> list[str]:
    """A key for each. They take a while to work out, so each beat's are kept in the store."""
    beats = groupby(clips, lambda clip: id(clip.picture))
    return [key for _, of_a_beat in beats for key in _keys(list(of_a_beat), store)]


def _keys(clips: list[Clip], store: Store) -> list[str]:
    picture, _, _, theme, quality = clips[0]
    means = theme, quality, fingerprint(), fonts(picture)

    def work_out() -> bytes:
        contents = Contents(picture)
        return " ".join(digest("clip", contents.of(each.frames), means) for each in clips).encode()

    cuts = [(clip.start, clip.stop) for clip in clips]
    return store.fetch(digest("keys", picture, cuts, means), work_out).decode().split()
