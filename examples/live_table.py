"""Seat a bot of your own at a live table: python examples/live_table.py LINK

Start `uno`, open a table, and pass its link. The bot appears in the lobby like any player, and
plays once the host deals.
"""

import argparse
import sys

from first_bot import FirstBot

from unomesa.protocol import Refused, Seat, Unreachable


def main() -> None:
    """Join, play the match to its end, and say how it went."""
    parser = argparse.ArgumentParser(description="Seat FirstBot at a live table.")
    parser.add_argument("link", help="the table's link, such as http://localhost:8000/t/123456")
    parser.add_argument("--name", default="FirstBot")
    options = parser.parse_args()
    try:
        with Seat.join(options.link, options.name) as seat:
            print(f"{options.name} is seated at {seat.link}", flush=True)
            state = seat.play(FirstBot())
    except (ValueError, Refused, Unreachable) as error:
        sys.exit(str(error))
    for player in state["seats"]:
        print(f"{player['score']:>5}  {player['name']}")


if __name__ == "__main__":
    main()
