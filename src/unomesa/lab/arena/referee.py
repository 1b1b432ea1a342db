"""One arena game on the reference engine: every rule, any bot, and a record of it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from fractions import Fraction

from unomesa import records
from unomesa.bots import Bot
from unomesa.engine import IllegalMove, Move, Round, Rules
from unomesa.engine.errors import quoted
from unomesa.lab.arena.entrants import BOT_ERRORS, Entrant, error_summary
from unomesa.lab.arena.tally import Tally
from unomesa.text import MAX_NAME, UserError


class BotFailed(UserError):
    """A bot raised, or made a move that the rules refuse. `record` ends just before that move."""

    record: str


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
        seeds = random.Random(f"bots {seed} {deal}")
        self._bots = [self._create(seat, seeds.getrandbits(32)) for seat in range(len(entrants))]

    def play(self, tally: Tally) -> None:
        """Play to the end, and count the game in. Raises BotFailed."""
        match = self._game.match
        while not match.winners:
            self._play_round(tally)
        tally.games += 1
        for seat in match.winners:
            tally.wins[seat] += 1

    def record(self) -> str:
        """The game so far, as `uno replay` and `uno verify` read it."""
        return records.record_text(self._header, self._entries)

    def _play_round(self, tally: Tally) -> None:
        match = self._game.match
        playing = [seat for seat in range(match.players) if seat not in match.out]
        first = next((seat for seat in playing if seat > match.dealer), playing[0])
        self._entries.append(self._game.deal(head_starts=self._head_starts).entry)
        round_, decisions = match.round, 0
        assert round_ is not None
        while (turn := round_.turn) is not None:
            self._until_turn_move(round_, turn)
            decisions += 1
        first_team = self._rules.team_of(first, match.players)
        tally.rounds += 1
        tally.decisions += decisions
        tally.decisions_squared += decisions**2
        tally.first_seat_wins += round_.winner in first_team
        tally.first_seat_due += Fraction(len(first_team), len(playing))
        tally.blocked += round_.blocked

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
        raise self._failed("arena_bot_silent", turn)

    def _create(self, seat: int, seed: int) -> Bot:
        try:
            return self._entrants[seat].create(seed)
        except BOT_ERRORS as error:
            raise self._failed("arena_bot_raised", seat, error=error_summary(error)) from error

    def _move_by(self, round_: Round, seat: int) -> Move | None:
        view = round_.view(seat)
        try:
            move = self._bots[seat].choose(view)
        except BOT_ERRORS as error:
            raise self._failed("arena_bot_raised", seat, error=error_summary(error)) from error
        if move is None:
            return None
        if not isinstance(move, Move):
            raise self._failed("arena_bot_no_move", seat, answer=quoted(move))
        try:
            self._entries.append(self._game.apply(seat, move).entry)
        except IllegalMove as refusal:
            raise self._failed(
                "arena_bot_illegal", seat, move=str(move), code=refusal.code
            ) from None
        return move

    def _failed(self, code: str, seat: int, /, **details: object) -> BotFailed:
        failure = BotFailed(
            "arena_bot_failed",
            bot=self._entrants[seat].name,
            seat=seat,
            game=self._number,
            seed=self._seed,
            problem=UserError(code, **details),
        )
        failure.record = self.record()
        return failure


def _player(entrant: Entrant, seat: int) -> records.Player:
    name = entrant.name.rpartition(":")[2]
    return records.Player(f"{name[: MAX_NAME - 3]} {seat}", entrant.name)
