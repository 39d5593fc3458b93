"""Bytes to text."""

import json
import re

from charset_normalizer import from_bytes

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decode(data: bytes) -> str:
    """By the byte-order mark if there is one, else UTF-8, else Windows-1252."""
    # A sample of one character turns off the guess by language: the first that decodes wins.
    found = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )
    return str(found.best())


def decode_opening(data: bytes, size: int) -> str:
    """Enough to tell a format by, wherever the cut falls."""
    return data[:size].decode(json.detect_encoding(data), errors="ignore")


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, leaves form feeds and Unicode separators inside their line."""
    return re.split(r"\r\n?|\n", text)
