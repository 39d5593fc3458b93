"""Bytes to text."""

import re

from bs4.dammit import UnicodeDammit

from semgauge.io.files import PathLike, read_bytes


def decode(data: bytes) -> str:
    """By the byte-order mark if there is one, else UTF-8, else Windows-1252."""
    if not data:
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path))


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, leaves form feeds and Unicode separators inside their line."""
    return re.split(r"\r\n?|\n", text)
