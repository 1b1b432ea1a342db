"""The files that people keep: a match's record, and a rule set."""

from unomesa.records.entries import (
    Call,
    Deal,
    Header,
    Player,
    RecordEntry,
    Score,
    Step,
    entry_from_dict,
)
from unomesa.records.errors import BadFile, SaveFailed, WrongRecord
from unomesa.records.reading import Record, parse_record, read_record, replay, verify
from unomesa.records.recorded_match import Recorded, RecordedMatch
from unomesa.records.rules_text import parse_rules, read_rules, write_rules
from unomesa.records.writing import RecordFile, record_text

__all__ = [
    "BadFile",
    "Call",
    "Deal",
    "Header",
    "Player",
    "Record",
    "RecordEntry",
    "RecordFile",
    "Recorded",
    "RecordedMatch",
    "SaveFailed",
    "Score",
    "Step",
    "WrongRecord",
    "entry_from_dict",
    "parse_record",
    "parse_rules",
    "read_record",
    "read_rules",
    "record_text",
    "replay",
    "verify",
    "write_rules",
]
