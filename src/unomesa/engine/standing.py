"""How the match stood when a round was dealt."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa.engine.plain import from_plain, to_plain


@dataclass(frozen=True, slots=True)
class Standing:
    """Everyone may know it, and no move changes it."""

    round: int  # the number of this one, from 1
    scores: tuple[int, ...]  # by seat, before this round
    last: bool  # this round ends the match, unless the best score is then shared

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready."""
        return to_plain(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Standing:
        """The standing that `to_dict` wrote."""
        return from_plain(cls, data)
