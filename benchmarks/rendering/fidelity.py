"""Drawing a film's frames again, losslessly, to judge two MP4s and to time the encoder alone."""

import math
import time
from collections.abc import Iterator
from itertools import accumulate, islice, repeat
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from intellidance.render.clip import Clip, cut, encode
from intellidance.render.jobs.drawing import batches
from intellidance.render.jobs.workers import local_workers
from intellidance.render.quality import QUALITIES
from intellidance.timeline.beats import Timeline
from intellidance.timeline.frame import FPS

HD = QUALITIES["hd"]
EVERY = 13  # the frames that are compared; prime, so as not to follow the encoder's pattern


class Findings(NamedTuple):
    our_psnr: float
    stock_psnr: float
    drawing: float  # CPU seconds
    encoding: float


def inspect_films(timeline: Timeline, ours: Path, stock: Path) -> Findings:
    numbered = {str(number): clip for number, clip in enumerate(cut(timeline, "dark", HD))}
    clips = [Clip(beat.picture, 0, beat.picture.frames, "dark", HD) for beat in timeline.beats]
    offsets = list(accumulate((len(clip.frames) for clip in clips), initial=0))
    with local_workers(None) as workers:
        jobs = [list(batch.values()) for batch in batches(numbered, workers.count)]
        drawing, encoding = np.sum(list(workers.executor.map(_costs, jobs)), axis=0)
        found = workers.executor.map(_errors, clips, offsets, repeat(ours), repeat(stock))
        errors = np.mean([pair for pairs in found for pair in pairs], axis=0)
    our_psnr, stock_psnr = (10 * math.log10(255**2 / error) for error in errors)
    return Findings(our_psnr, stock_psnr, drawing, encoding)


def _costs(job: list[Clip]) -> tuple[float, float]:
    """CPU seconds to draw the clips of one of a render's jobs, and to encode them."""
    from intellidance.render.frames import draw, still

    clip = job[0]._replace(stop=job[-1].stop)
    still(clip.picture, clip.start)  # so that loading code is not counted
    drawing = 0.0

    def frames() -> Iterator[NDArray[np.uint8]]:
        nonlocal drawing
        since = time.process_time()
        for canvas in draw(clip.picture, clip.frames, clip.theme, (HD.width, HD.height)):
            planes = canvas.yuv()
            drawing += time.process_time() - since
            yield planes
            since = time.process_time()

    started, drawn = time.process_time(), frames()
    for each in job:
        encode(islice(drawn, len(each.frames)), HD)
    return drawing, time.process_time() - started - drawing


def _errors(clip: Clip, offset: int, ours: Path, stock: Path) -> list[tuple[float, float]]:
    """Mean squared errors in luma, each film against what its own camera gave its encoder."""
    from manim import Camera

    from intellidance.render.raster.canvas import Canvas
    from intellidance.stage.manim_paths import Sheets
    from intellidance.stage.picture import PictureView

    view, sheets, errors = PictureView(clip.picture, clip.theme, clip.frames), Sheets(), []
    canvas, camera = (
        Canvas(HD.width, HD.height),
        Camera(pixel_width=HD.width, pixel_height=HD.height),
    )
    frames = zip(clip.frames, _decoded(ours, offset), _decoded(stock, offset), strict=False)
    for frame, our_frame, stock_frame in islice(frames, -offset % EVERY, None, EVERY):
        layers = view.layers(frame)
        canvas.draw(layers)
        camera.reset().capture_mobjects(sheets.show(layers))
        seen = av.VideoFrame.from_ndarray(np.asarray(camera.pixel_array, np.uint8), "rgba")
        theirs = np.asarray(seen.to_ndarray(format="yuv420p"), np.uint8)
        errors.append((_error(canvas.yuv(), our_frame), _error(theirs, stock_frame)))
    return errors


def _decoded(path: Path, first: int) -> Iterator[av.VideoFrame]:
    with av.open(path) as film:
        film.seek(first * av.time_base // FPS)
        yield from (frame for frame in film.decode(video=0) if round(frame.time * FPS) >= first)


def _error(lossless: NDArray[np.uint8], frame: av.VideoFrame) -> float:
    difference = lossless[: HD.height].astype(np.float32) - frame.to_ndarray()[: HD.height]
    return float(np.mean(difference**2))
