"""Bytes into text, as people really save it: any line ending, a BOM, UTF-16, Windows-1252."""

from __future__ import annotations

from math import inf

from unomesa.records.errors import BadFile

# Latin-1 only fills the five bytes that Python's Windows-1252 leaves undefined, as Windows does.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def decode(data: bytes) -> str:
    """The text, without a BOM and with `\\n` line ends."""
    from charset_normalizer import from_bytes  # here, so that a room needs only Python

    found = from_bytes(
        data,
        steps=1,
        chunk_size=1,  # with more, it scores how like prose each is, and can reject good UTF-8
        threshold=inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,  # or it obeys any "coding: ..." in the text
    ).best()
    text = str(found).rstrip("\0\x1a")
    if "\0" in text:
        raise BadFile("not_text")
    return text.replace("\r\n", "\n").replace("\r", "\n")
