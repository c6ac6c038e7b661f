"""How large a request may be. The settings read this, so it imports nothing."""

BODY_BYTES = 256 * 2**10
UPLOAD_BYTES = 8 * 2**20
"""On teachers' pages: a roster of 2 MB can be three times that once it is pasted into a form."""
UPLOAD_PATHS = "/teach/"
PHOTO_BYTES = 21 * 2**20
"""A phone's photo of 20 MB, or a lesson's file, with its form."""
PHOTO_PATHS = "/teach/library/upload/"
ADDRESS_BYTES = 8 * 2**10
FIELDS, FILES = 5000, 5


def most_at(path: str) -> int:
    if path.startswith(PHOTO_PATHS):
        return PHOTO_BYTES
    return UPLOAD_BYTES if path.startswith(UPLOAD_PATHS) else BODY_BYTES
