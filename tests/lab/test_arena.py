import random
from collections import Counter

import pytest
from hypothesis import given, settings

from tests.support import arena_bots
from tests.support.strategies import tables
from unomesa import Rules, records
from unomesa.engine import events
from unomesa.lab import arena
from unomesa.records import Deal, Step

OWN = "tests.support.arena_bots"


def saved(folder):
    return [records.read_record(path) for path in sorted(folder.glob("game-*.jsonl"))]


def happened(folder, kind):
    outcomes = (outcome for record in saved(folder) for outcome in records.replay(record))
    return [event for outcome in outcomes for event in outcome.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("seats", "rules", "games"),
    [
        (["hard", "easy", "random"], "official", {"rounds": 5001}),
        (["normal", "baseline"], "family", {"matches": 101}),
        ([f"{OWN}:Chatty", f"{OWN}:Seeded", "easy"], "party", {"rounds": 33}),
    ],
)
def test_a_seed_gives_the_same_result_for_any_jobs(seats, rules, games):
    alone = arena.run(seats, rules, **games, seed=7, jobs=1)
    assert arena.run(seats, rules, **games, seed=7, jobs=3).tally == alone.tally
    assert arena.run(seats, rules, **games, seed=8, jobs=1).tally != alone.tally
    assert sum(alone.tally.wins) == alone.tally.games == sum(games.values())


def test_the_callers_own_generator_is_left_as_it_was():
    before = random.getstate()
    arena.run([arena_bots.Chatty, "random"], rounds=2)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        (Rules(), {"rounds": 12}),
        (Rules.preset("party", teams=True, multi_play=True, hand_size=4), {"rounds": 8}),
        (Rules(scoring="elimination", target=60, hand_size=4), {"matches": 4}),
    ],
)
def test_the_figures_are_those_of_the_saved_records(tmp_path, rules, games):
    result = arena.run(["easy", "normal", "random", "hard"], rules, **games, seed=1, save=tmp_path)
    kept, tally = saved(tmp_path), result.tally
    matches = [records.verify(record).match for record in kept]
    wins = Counter(seat for match in matches for seat in match.winners)
    assert tally.wins == [wins[seat] for seat in range(4)]
    assert [record.entries[0].dealer for record in kept] == [n % 4 for n in range(len(kept))]

    lengths, first_wins, due = [], 0, 0
    for entry in (entry for record in kept for entry in record.entries):
        if isinstance(entry, Deal):
            lengths.append(0)
        else:
            lengths[-1] += entry.move.is_turn_move
    rounds = zip(
        happened(tmp_path, events.Dealt), happened(tmp_path, events.RoundEnded), strict=True
    )
    for deal, end in rounds:
        after = [
            seat % 4 for seat in range(deal.dealer + 1, deal.dealer + 5) if deal.counts[seat % 4]
        ]
        first_wins += end.winner in rules.team_of(after[0], 4)
        due += (1 + rules.teams) / len(after)
    assert (tally.rounds, tally.decisions) == (len(lengths), sum(lengths))
    assert tally.decisions_squared == sum(length**2 for length in lengths)
    assert result.first_seat_advantage.value == pytest.approx((first_wins - due) / len(lengths))


def test_both_engines_tell_the_same_story(tmp_path):
    seats, rules = ["easy", "random", "normal"], Rules(hand_size=3)
    compiled = arena.run(seats, rules, rounds=50_000, seed=1)
    reference = arena.run(seats, rules, rounds=500, seed=1, save=tmp_path)
    assert (compiled.to_dict()["engine"], reference.to_dict()["engine"]) == ("kernel", "reference")
    figures = [
        [*r.win_rates, r.round_length, r.first_seat_advantage] for r in (compiled, reference)
    ]
    for exact, rough in zip(*figures, strict=True):
        assert abs(exact.value - rough.value) < rough.high - rough.low  # four standard errors


@settings(max_examples=10)
@given(tables())
def test_any_rules_can_be_played(table):
    rules, players = table
    seats = [arena_bots.Watchful, *["normal", "easy"] * 10][:players]
    assert sum(arena.run(seats, rules, rounds=1, seed=1).tally.wins) == 1 + rules.teams


def test_bots_catch_and_jump_in_off_turn_and_no_seat_is_favoured(tmp_path):
    seats = [arena_bots.Watchful, arena_bots.Forgetful] * 2
    arena.run(seats, Rules(jump_in=True, hand_size=3), rounds=60, seed=1, save=tmp_path)
    catches = Counter(event.by for event in happened(tmp_path, events.Caught))
    jumps = Counter(event.seat for event in happened(tmp_path, events.Played) if event.jumped_in)
    for chances in (catches, jumps):
        assert set(chances) == {0, 2}
        assert abs(chances[0] - chances[2]) < 3 * chances.total() ** 0.5


def test_a_bot_may_say_a_forgotten_uno_off_turn(tmp_path):
    arena.run(["easy", "easy"], Rules(hand_size=3), rounds=40, seed=1, save=tmp_path)
    assert happened(tmp_path, events.SaidUno)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("Raises", r"raised KeyError: 'unlucky' \(arena_bots.py:\d+\)"),
        ("Exits", "raised SystemExit"),
        ("Cheats", r'made the illegal move "challenge" \(nothing_to_challenge\)'),
        ("Silent", "returned None on its turn"),
        ("Wordy", "returned 'draw', which is not a Move"),
    ],
)
def test_a_failing_bot_is_named_with_a_record_up_to_that_moment(bot, cause):
    with pytest.raises(arena.BotFailed, match=f"{OWN}:{bot}, in seat 1 .* seed 3, {cause}") as info:
        arena.run(["random", f"{OWN}:{bot}"], seed=3)
    record = records.parse_record(info.value.record.encode())
    assert isinstance(record.entries[-1], Step)
    view = records.verify(record).match.round.view(1)
    assert (view.turn, len(view.hand) >= 13) == (1, True)


def test_the_same_failure_is_reported_for_any_jobs():
    failures = []
    for jobs in (1, 2):
        with pytest.raises(arena.BotFailed) as info:
            arena.run(["random", arena_bots.Raises], rounds=32, seed=3, jobs=jobs)
        failures.append((str(info.value), info.value.record))
    assert failures[0] == failures[1]


def test_a_bot_that_cannot_be_made_is_named():
    with pytest.raises(arena.BotFailed, match=r"Stillborn, in seat 0 .* OSError: no weights"):
        arena.run([arena_bots.Stillborn, "random"])


def test_a_bot_that_ends_its_process_does_not_hang_the_arena():
    with pytest.raises(ValueError, match="a worker process died"):
        arena.run([arena_bots.Crashes, "random"], seed=3, jobs=2)
