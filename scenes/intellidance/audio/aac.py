"""Sound as AAC in an .m4a file, encoded a stretch at a time so that an edit redoes only a few.

An AAC packet overlaps its neighbours. So each stretch is encoded with a margin of the sound on
either side, and the margins' packets are left out.
"""

import hashlib
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from io import BytesIO
from itertools import chain, islice, pairwise

import av
import msgspec
import numpy as np

from intellidance.audio import signal
from intellidance.audio.signal import RATE, Samples
from intellidance.storage.store import Store, digest

# The default coder takes twice as long, to no audible gain at this rate.
_OPTIONS = {"b": "160k", "aac_coder": "fast", "aac_pns": "0", "aac_is": "0"}
_PACKET = 1024  # samples
_STRETCH = 8  # seconds: the fewest that are a whole number of packets
_MARGIN = 8 * _PACKET  # long enough for the encoder's choice of windows and bits to settle
_THREADS = 3  # encoding is about three times the work of mixing

_Stretch = tuple[int, list[bytes]]  # its samples without the margins, and its packets with them


def m4a(seconds: Iterator[Samples], store: Store) -> bytes:
    """Of stereo blocks of one second. The first packet is priming, and is timed before zero."""
    file, start = BytesIO(), 0
    with av.open(file, "w", "mp4") as container:
        stream = container.add_stream("aac", RATE, _OPTIONS, layout="stereo")
        for length, packets in _in_threads(_stretches(seconds), store):
            stop = start + length
            for number, data in enumerate(packets):
                time = start - _MARGIN + (number - 1) * _PACKET
                if (start or -_PACKET) <= time < stop:
                    packet = av.Packet(data)
                    packet.stream, packet.time_base = stream, Fraction(1, RATE)
                    packet.pts = packet.dts = time
                    packet.duration, packet.is_keyframe = min(_PACKET, stop - time), True
                    container.mux_one(packet)
            start = stop
    return file.getvalue()


def _stretches(seconds: Iterator[Samples]) -> Iterator[Samples]:
    """Each with its two margins, which beyond the ends are silence."""
    stretches = map(np.hstack, iter(lambda: list(islice(seconds, _STRETCH)), []))
    before = silence = np.zeros((2, _MARGIN), np.float32)
    for stretch, following in pairwise(chain(stretches, [silence])):
        after = np.hstack([following[:, :_MARGIN], silence])[:, :_MARGIN]
        yield np.hstack([before, stretch, after])
        before = stretch[:, -_MARGIN:]


def _in_threads(stretches: Iterator[Samples], store: Store) -> Iterator[_Stretch]:
    """Encode some while the next is mixed. `Executor.map` would hold the whole film's sound."""
    jobs: deque[Future[_Stretch]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for sound in stretches:
            jobs.append(pool.submit(_fetched, sound, store))
            if len(jobs) > _THREADS:
                yield jobs.popleft().result()
        yield from (job.result() for job in jobs)


def _fetched(sound: Samples, store: Store) -> _Stretch:
    samples = hashlib.sha256(sound.data).digest()  # `digest` would copy them first
    kept = store.fetch(digest("aac", samples, _OPTIONS, av.__version__), partial(_encoded, sound))
    return sound.shape[1] - 2 * _MARGIN, msgspec.msgpack.decode(kept)


def _encoded(sound: Samples) -> bytes:
    """Its packets, of which the first is priming."""
    encoder = av.CodecContext.create("aac", "w")
    encoder.sample_rate, encoder.layout, encoder.format = RATE, "stereo", "fltp"
    encoder.options = dict(_OPTIONS)
    packets = encoder.encode(signal.frame(sound, RATE)) + encoder.encode(None)
    return msgspec.msgpack.encode(list(map(bytes, packets)))
