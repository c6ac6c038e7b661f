"""Whatever picture a teacher has, as a small JPEG of our own making that holds nothing but its pixels."""

import threading
from contextlib import suppress
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from classrooms.common.refusals import Malformed

MOST_BYTES = 20 * 2**20
MOST_PIXELS, MOST_JPEG_PIXELS = 25_000_000, 80_000_000
"""A JPEG can be unpacked at a fraction of its size, so it takes less memory."""
KEPT_SIDE, KEPT_BYTES = 1280, 150 * 2**10
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")

_one_at_a_time = threading.Lock()


def shrunk(given: bytes) -> bytes:
    if len(given) > MOST_BYTES:
        raise Malformed(too_large())
    with _one_at_a_time:
        try:
            picture = _upright(given)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
            text = _("That picture has too many pixels. Choose a smaller copy, or a screenshot of it.")
            raise Malformed(text) from error
        except UnidentifiedImageError as error:
            text = _("That is no picture that we take. Choose a JPEG, PNG, HEIC, WebP, AVIF or GIF.")
            raise Malformed(text) from error
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
            raise Malformed(_("That picture is damaged, or only part of it arrived.")) from error
        return _small_enough(_on_white(picture))


def too_large() -> str:
    return _("That file is larger than %(most)s MB. Choose a smaller one.") % {"most": MOST_BYTES // 2**20}


def _upright(given: bytes) -> Image.Image:
    import pillow_heif

    pillow_heif.register_heif_opener()
    picture: Image.Image = Image.open(BytesIO(given), formats=FORMATS)
    # A phone's JPEG with a depth map beside it is an MPO.
    most = MOST_JPEG_PIXELS if picture.format in ("JPEG", "MPO") else MOST_PIXELS
    if picture.width * picture.height > most:
        raise Image.DecompressionBombError
    if picture.mode.startswith("I"):
        # Sixteen bits of grey would be cut off at white, and not scaled.
        picture = picture.convert("I").point(lambda grey: grey / 257).convert("L")
    elif picture.mode in ("1", "P") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _on_white(picture: Image.Image) -> Image.Image:
    """A new image, so that no place, date, comment or profile comes along."""
    clear = picture.convert("RGBA")
    colours = picture if picture.mode == "CMYK" else clear.convert("RGB")
    # Phones use a wider range of colours, which would look dull without their profile.
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            usual = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, BytesIO(profile), usual, outputMode="RGB") or colours
    sheet = Image.new("RGB", picture.size, "white")
    sheet.paste(colours, mask=clear.getchannel("A"))
    return sheet


def _small_enough(picture: Image.Image) -> bytes:
    while True:
        for quality in (85, 72, 60):
            kept = BytesIO()
            picture.save(kept, "JPEG", quality=quality, optimize=True, progressive=True)
            if kept.tell() <= KEPT_BYTES:
                return kept.getvalue()
        side = max(picture.size) * 7 // 8
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
