"""When a stand-in plays for a person."""

from __future__ import annotations

from dataclasses import dataclass, field

LEVEL = "normal"
GRACE = 60.0  # seconds: phones lock themselves


@dataclass(slots=True)
class StandIns:
    """Whoever runs the table keeps these up to date."""

    grace: float = GRACE
    turn_timer: float | None = None  # seconds for each decision
    away: dict[int, float] = field(default_factory=dict)  # seat: since when
    called: set[int] = field(default_factory=set)  # played for at once
    untimed: set[int] = field(default_factory=set)  # spared the turn timer

    def due(self, seat: int, *, asked: float, resumed: float) -> float | None:
        """When the stand-in takes the decision that the seat was `asked` for, if ever.

        Time before the table `resumed` does not count against anyone.
        """
        if seat in self.called:
            return asked
        times = []
        if seat in self.away:
            times.append(max(self.away[seat], resumed) + self.grace)
        if self.turn_timer and seat not in self.untimed:
            times.append(max(asked, resumed) + self.turn_timer)
        return min(times, default=None)
