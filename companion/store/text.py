"""Files that people type."""

import re

from bs4 import UnicodeDammit

_EMPTY_BYTES = 2  # too few to say anything, and the size of an empty file in UTF-16


def decode_text(raw: bytes) -> str:
    """In any encoding that Notepad offers, with any line ends."""
    if len(raw) <= _EMPTY_BYTES:
        return ""
    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
    return re.sub(r"\r\n?", "\n", text)
