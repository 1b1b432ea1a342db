"""A rule set in a file."""

from __future__ import annotations

from pathlib import Path

from unomesa.engine import Rules
from unomesa.records import text_files
from unomesa.records.decoding import decode
from unomesa.records.errors import placed
from unomesa.records.rules_text import MAX_RULES_BYTES, rules_from_text


def read_rules(path: Path) -> Rules:
    """The rules in a file. Raises BadFile, naming the file and the cause."""
    with placed("in_file", path=path):
        return parse_rules(text_files.read_bytes(path, MAX_RULES_BYTES))


def parse_rules(data: bytes) -> Rules:
    """The rules in a file's bytes. Raises BadFile or BadRules."""
    text_files.check_size(len(data), MAX_RULES_BYTES)
    return rules_from_text(decode(data))
