"""How large a request may be. The settings read this, so it imports nothing."""

BODY_BYTES = 256 * 2**10
UPLOAD_BYTES = 8 * 2**20
"""On teachers' pages: a roster of 2 MB can be three times that once it is pasted into a form."""
UPLOAD_PATHS = "/teach/"
ADDRESS_BYTES = 8 * 2**10
FIELDS, FILES = 5000, 5
