"""What each card of a head start is worth, and the table behind the lobby's suggestion.

python -m benchmarks.head_starts [--rounds N]

The arena's referee plays single rounds of the family rules. `easy`, which plays the first card that
fits and sometimes forgets "Uno", stands for a child, among `normal` bots. Every head start plays
the same shuffles, and the deal moves round the table.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from unomesa import Rules, rooms
from unomesa.engine.setup.dealing import FEWEST_DEALT
from unomesa.lab.arena.entrants import enter
from unomesa.lab.arena.referee import Referee
from unomesa.lab.arena.tally import Tally

PLAYERS = (2, 3, 4, 6)
RULES = Rules(target=0)


def share_won(players: int, cards: int, rounds: int) -> float:
    """Of the rounds, by a child who is dealt so many cards fewer."""
    entrants = [enter(name) for name in ("easy", *["normal"] * (players - 1))]
    tally, fewer = Tally([0] * players), (cards, *[0] * (players - 1))
    for deal in range(rounds):
        Referee(entrants, RULES, 0, deal, deal, head_starts=fewer).play(tally)
    return round(tally.wins[0] / rounds, 3)


def main() -> None:
    """Rewrites rooms/play/head_starts.json."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2400)
    rounds, lines = parser.parse_args().rounds, []
    for players in PLAYERS:
        possible = range(RULES.hand_size - FEWEST_DEALT + 1)
        shares = [share_won(players, cards, rounds) for cards in possible]
        lines.append(f'  "{players}": {json.dumps(shares)}')
        print(lines[-1], flush=True)
    path = Path(rooms.__file__).parent / "play" / "head_starts.json"
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
