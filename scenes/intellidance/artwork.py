"""A lecturer's logo or figure, from a PNG, JPEG or SVG file to pixels that suit either theme."""

import warnings
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typst
from PIL import Image, ImageDraw, ImageOps, UnidentifiedImageError

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source

_FINEST = 2  # stored pixels for each pixel at 1080p, so that 4k is sharp
_LONGEST = 3000  # pixels, of a side as it is read
_ENLARGED = 2  # a small image is shown at most so many times its size
_MARGIN, _RADIUS = 18, 14
_LIGHT, _DARK = (255, 255, 255), (18, 20, 31)
# The SVG reaches Typst as an input, so it is never run as Typst code.
_SVG_PAGE = f"""#set page(width: {_LONGEST}pt, height: {_LONGEST}pt, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%, fit: "contain")"""

Size = tuple[int, int]


def read_image(path: Path) -> Image.Image:
    """As RGBA, upright, and without any empty border."""
    if not path.is_file():
        raise InputError("there is no such image", path)
    source = Source(path)
    try:
        image = _decoded(source.data)
    except UnidentifiedImageError:
        if b"<svg" not in source.data.replace(b"\0", b"")[:10_000]:
            raise InputError("this is not a PNG, JPEG or SVG image", path) from None
        image = _decoded(_drawn(source))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError("the image has too many pixels; save a smaller copy", path) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"the image is damaged: {error}", path) from None
    if not (drawn := image.getbbox()):
        raise InputError("the image is blank", path)
    return image.crop(drawn)


def mounted(image: Image.Image, room: Size) -> tuple[bytes, Size]:
    """On a plate with round corners, as a PNG, and the size within `room` at which to show it."""
    plate = _plate(image)
    margin = _MARGIN if plate else 0
    fits = ((side - 2 * margin) / own for side, own in zip(room, image.size, strict=True))
    scale = min(*fits, _ENLARGED)
    width, height = (_FINEST * max(1, int(own * scale)) for own in image.size)
    inner, edge = image.resize((width, height), Image.Resampling.LANCZOS), _FINEST * margin
    whole = Image.new("RGB", (width + 2 * edge, height + 2 * edge), plate or _LIGHT)
    whole.paste(inner, (edge, edge), inner)
    mask = Image.new("L", whole.size)
    corners = 0, 0, whole.width - 1, whole.height - 1
    ImageDraw.Draw(mask).rounded_rectangle(corners, _FINEST * _RADIUS, fill=255)
    whole.putalpha(mask)
    whole.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue(), (whole.width // _FINEST, whole.height // _FINEST)


def _decoded(data: bytes) -> Image.Image:
    with warnings.catch_warnings():
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        file = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
    file.draft(None, (_LONGEST, _LONGEST))
    image = ImageOps.exif_transpose(file)
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA")
    image.thumbnail((_LONGEST, _LONGEST))
    return image


def _drawn(source: Source) -> bytes:
    """Manim's own reader of SVG lacks gradients, clipping and text, which logos have."""
    with TemporaryDirectory() as folder:  # Typst reads no file outside its page's folder
        (page := Path(folder) / "page.typ").write_text(_SVG_PAGE)
        try:
            png = typst.compile(
                page,
                format="png",
                ppi=72,
                sys_inputs={"svg": source.text},
                ignore_system_fonts="<text" not in source.text,
            )
        except RuntimeError as error:
            raise InputError(f"this SVG cannot be drawn: {error}", source.path) from None
    assert isinstance(png, bytes)
    return png


def _plate(image: Image.Image) -> tuple[int, ...] | None:
    """The colour behind it: a contrast if transparent, else its border's; none for a photo."""
    pixels = np.asarray(ImageOps.contain(image, (200, 200), Image.Resampling.NEAREST), float)
    colours, cover = pixels[..., :3], pixels[..., 3] / 255
    if cover.mean() < 0.99:
        # Only the outline must contrast with the plate; white within a dark shape does not matter.
        around = np.pad(cover, 1)
        beside = around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
        outline = cover * (1 - np.min(beside, axis=0))
        light = colours @ (0.2126, 0.7152, 0.0722)
        return _DARK if outline[light > 200].sum() > outline[light < 70].sum() else _LIGHT
    border = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
    ground = np.median(border, axis=0)
    is_plain = (np.abs(border - ground).max(axis=1) < 12).mean() > 0.8
    return tuple(map(round, ground)) if is_plain else None
