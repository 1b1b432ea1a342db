"""One arena game on the reference engine: every rule, any bot, and a record of it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from fractions import Fraction

from unomesa import records
from unomesa.engine import IllegalMove, Move, Round, Rules
from unomesa.lab.arena.entrants import Entrant
from unomesa.lab.arena.supervising import Chooser, Fault, Seater
from unomesa.lab.arena.tally import Tally
from unomesa.text import MAX_NAME, UserError


class BotFailed(UserError):
    """A bot raised, or made a move that the rules refuse. `record` ends just before that move."""

    record: str
    seat: int
    game: int


class Referee:
    """A game depends on `seed` and its `deal` alone. The dealer moves up a seat with each."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        rules: Rules,
        seed: int,
        deal: int,
        number: int,
        head_starts: Sequence[int] = (),
    ) -> None:
        self._entrants, self._rules, self._seed, self._number = entrants, rules, seed, number
        self._header = records.Header(rules, tuple(map(_player, entrants, range(len(entrants)))))
        self._head_starts = head_starts
        self._entries: list[records.RecordEntry] = []
        shuffle = random.Random(f"cards {seed} {deal}").shuffle
        dealer = deal % len(entrants)
        self._game = records.RecordedMatch(self._header, dealer=dealer, shuffle=shuffle)
        self._chance = random.Random(f"bots {seed} {deal}")
        self._bots: list[Chooser] = []

    def play(
        self, tally: Tally, seater: Seater | None = None, forfeits: bool = False
    ) -> BotFailed | None:
        """Play to the end, and count the game in. `seater` makes the bots that are not ours.

        A fault raises BotFailed; or, with `forfeits`, ends the game and is returned.
        """
        match, failure = self._game.match, None
        while not (match.winners or failure):
            playing = [seat for seat in range(match.players) if seat not in match.out]
            first = next((seat for seat in playing if seat > match.dealer), playing[0])
            self._entries.append(self._game.deal(head_starts=self._head_starts).entry)
            round_, decisions = match.round, 0
            assert round_ is not None
            try:
                self._bots = self._bots or [self._create(n, seater) for n in range(match.players)]
                while (turn := round_.turn) is not None:
                    self._until_turn_move(round_, turn)
                    decisions += 1
                winner = round_.winner
            except BotFailed as fault:
                if not forfeits:
                    raise
                failure, winner = fault, self._best_but(fault.seat, round_)
            first_team = self._rules.team_of(first, match.players)
            tally.rounds += 1
            tally.decisions += decisions
            tally.decisions_squared += decisions**2
            tally.first_seat_wins += winner in first_team
            tally.first_seat_due += Fraction(len(first_team), len(playing))
            tally.blocked += round_.blocked
        tally.games += 1
        for seat in match.winners or self._rules.team_of(winner or 0, match.players):
            tally.wins[seat] += 1
        return failure

    def record(self) -> str:
        """The game so far, as `uno replay` and `uno verify` read it."""
        return records.record_text(self._header, self._entries)

    def _best_but(self, faulty: int, round_: Round) -> int:
        """Who takes a forfeited game: by the match's score, then the fewest cards, then by lot."""
        match, table = self._game.match, round_.view(None, history=False)
        side = self._rules.team_of(faulty, match.players)
        rivals = [
            seat
            for seat, entrant in enumerate(self._entrants)
            if seat not in side and entrant is not self._entrants[faulty]  # as in a round robin
        ]
        self._chance.shuffle(rivals)
        sign, out = 1 if self._rules.book.lowest_leads else -1, (*match.out, *table.knocked_out)
        return min(
            rivals,
            key=lambda n: (n in match.out, sign * match.scores[n], n in out, table.counts[n]),
        )

    def _until_turn_move(self, round_: Round, turn: int) -> None:
        """Ask each other seat that can act, once, and then the seat on turn, as the kernel does.

        The order goes round the table from the seat on turn, so it favours no seat.
        """
        if seats := round_.off_turn_seats():
            way = round_.view(None, history=False).direction
            for seat in sorted(seats, key=lambda seat: (seat - turn) * way % round_.players):
                move = self._move_by(round_, seat) if round_.legal_moves(seat) else None
                if move and move.is_turn_move:
                    return
        while move := self._move_by(round_, turn):
            if move.is_turn_move:
                return
        raise self._failed(turn, Fault("arena_bot_silent"))

    def _create(self, seat: int, seater: Seater | None) -> Chooser:
        entrant, seed = self._entrants[seat], self._chance.getrandbits(32)
        if entrant.is_ours or seater is None:
            return entrant.create(seed).choose
        try:
            return seater(entrant, seed)
        except Fault as fault:
            raise self._failed(seat, fault) from fault.__cause__

    def _move_by(self, round_: Round, seat: int) -> Move | None:
        try:
            move = self._bots[seat](round_.view(seat))
        except Fault as fault:
            raise self._failed(seat, fault) from fault.__cause__
        if move is None:
            return None
        try:
            self._entries.append(self._game.apply(seat, move).entry)
        except IllegalMove as refusal:
            illegal = Fault("arena_bot_illegal", move=str(move), code=refusal.code)
            raise self._failed(seat, illegal) from None
        return move

    def _failed(self, seat: int, fault: Fault) -> BotFailed:
        failure = BotFailed(
            "arena_bot_failed",
            bot=self._entrants[seat].name,
            seat=seat,
            game=self._number,
            seed=self._seed,
            problem=fault,
        )
        failure.record, failure.seat, failure.game = self.record(), seat, self._number
        return failure


def _player(entrant: Entrant, seat: int) -> records.Player:
    name = entrant.name.rpartition(":")[2]
    return records.Player(f"{name[: MAX_NAME - 3]} {seat}", entrant.name)
