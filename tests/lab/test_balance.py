"""Balanced contests, round robins, and what can take a seat."""

import csv
import json
import statistics
from collections import Counter
from functools import partial

import pytest

from tests.support import arena_bots
from unomesa import Rules, bots, cli, records
from unomesa.lab import arena
from unomesa.lab.arena.seat_orders import orders, turns_of

FOUR = ["hard", "normal", "easy", "random"]


@pytest.mark.parametrize(
    ("bots_", "in_pairs"), [(2, False), (5, False), (9, False), (4, True), (8, True), (12, True)]
)
def test_each_bot_has_each_seat_and_each_neighbour_alike(bots_, in_pairs):
    seatings = [seating for order in orders(bots_, in_pairs, 1) for seating in turns_of(order)]
    assert all(sorted(seating) == list(range(bots_)) for seating in seatings)
    assert len(set(Counter(pair for s in seatings for pair in enumerate(s)).values())) == 1
    neighbours = Counter(seating[:2] for seating in seatings)
    assert len(neighbours) == bots_ * (bots_ - 1 - in_pairs)
    assert len(set(neighbours.values())) == 1 or bots_ > 8
    assert not in_pairs or all(abs(s[0] - s[bots_ // 2]) == bots_ // 2 for s in seatings)


def test_the_order_of_the_line_up_no_longer_matters():
    def rates(seats, balanced):
        result = arena.run(seats, rounds=60_000, seed=1, balanced=balanced)
        return [result.win_rates[seats.index(bot)] for bot in FOUR]

    def moved(balanced):
        one = rates(["hard", "easy", "random", "normal"], balanced)
        other = rates(["hard", "random", "normal", "easy"], balanced)
        return any(a.differs_from(b) for a, b in zip(one, other, strict=True))

    assert (moved(balanced=False), moved(balanced=True)) == (True, False)


def test_the_paired_interval_is_as_wide_as_the_results_vary():
    runs = [arena.run(FOUR, rounds=600, seed=seed, balanced=True) for seed in range(80)]
    rates = [run.win_rates[0] for run in runs]
    reach = statistics.mean(rate.high - rate.low for rate in rates) / 2
    assert reach == pytest.approx(1.96 * statistics.stdev(r.value for r in rates), rel=0.2)
    alike = arena.run(["hard", "hard"], rounds=2000, seed=1, balanced=True).win_rates[0]
    assert alike == pytest.approx((0.5, 0.5, 0.5), abs=0.002)


def test_each_deal_is_played_from_every_seat_and_the_rows_are_the_records(tmp_path):
    rules, wishes = Rules(teams=True, hand_size=3), {"balanced": True, "rows": True}
    result = arena.run(FOUR, rules, rounds=10, seed=1, save=tmp_path, **wishes)
    rows, kept = result.rows(), list(map(records.read_record, sorted(tmp_path.iterdir())))
    assert [(row["game"], row["deal"]) for row in rows] == [(n, n // 4) for n in range(12)]
    assert len({record.entries[0].shuffles for record in kept}) == 3
    wins = Counter()
    for row, record in zip(rows, kept, strict=True):
        seated, winners = (
            [p.bot for p in record.header.players],
            records.verify(record).match.winners,
        )
        assert seated == [row[f"seat_{seat}"] for seat in range(4)]
        assert row["winner"] == seated[row["winner_seat"]] == seated[winners[0]]
        wins.update(seated[seat] for seat in winners)
    assert result.tally.wins == [wins[bot] for bot in FOUR]
    assert wins["hard"] == wins["easy"]


def test_the_kernels_rows_add_up_for_any_jobs():
    alone, shared = (
        arena.run(FOUR, matches=200, seed=1, jobs=jobs, balanced=True, rows=True) for jobs in (1, 3)
    )
    assert (alone.tally, rows := alone.rows()) == (shared.tally, shared.rows())
    assert [row["game"] for row in rows] == list(range(200))
    assert [sum(row["winner"] == bot for row in rows) for bot in FOUR] == alone.tally.wins
    assert sum(row["decisions"] for row in rows) == alone.tally.decisions
    with pytest.raises(ValueError, match="rows=True"):
        arena.run(FOUR, rounds=1).rows()


def test_objects_and_partials_take_seats():
    seats = [bots.create("hard"), partial(bots.create, "normal"), arena_bots.Seeded]
    result = arena.run(seats, rounds=6, seed=1, jobs=2).to_dict()
    assert [seat["bot"] for seat in result["results"]][:2] == ["HardBot", "create(normal)"]
    named = arena.run({"old": "easy", "hard": "normal"}, rounds=500, seed=1).to_dict()
    plain = arena.run(["easy", "normal"], rounds=500, seed=1).to_dict()
    assert [(seat["bot"], seat["wins"]) for seat in named["results"]] == [
        (name, seat["wins"]) for name, seat in zip(("old", "hard"), plain["results"], strict=True)
    ]
    with pytest.raises(ValueError, match="play with one job"):
        arena.run([lambda: bots.create("easy"), "easy"], rounds=40, jobs=2)
    with pytest.raises(TypeError, match="a seat is a bot"):
        arena.run([7, "easy"])


def test_ratings_predict_the_pairs_and_their_intervals_are_honest():
    levels = ["random", "hard", "normal"]
    robins = [arena.round_robin(levels, rounds=1000, seed=seed) for seed in range(80)]
    assert list(robins[0].ratings) == ["hard", "normal", "random"]
    assert sum(rating.value for rating in robins[0].ratings.values()) == pytest.approx(0, abs=1e-6)
    hard = [robin.ratings["hard"] for robin in robins]
    reach = statistics.mean(rating.high - rating.value for rating in hard)
    assert reach == pytest.approx(1.96 * statistics.stdev(r.value for r in hard), rel=0.2)
    two = arena.round_robin(levels[1:], players=4, rounds=2000, seed=1)
    gap = two.ratings["hard"].value - two.ratings["normal"].value
    won = sum(row["winner"] == "hard" for row in two.rows()) / 2000
    assert 1 / (1 + 10 ** (-gap / 400)) == pytest.approx(won)


def test_a_round_robin_survives_a_clean_sweep_and_namesakes():
    robin = arena.round_robin(["hard", "random", "hard"], Rules(target=2000), matches=4, seed=1)
    assert robin.share((0, 1)).value == 1
    assert list(robin.ratings)[-1] == "random"
    assert set(robin.ratings) == {"hard", "hard #2", "random"}


def test_the_command_writes_rows_and_a_plot_and_overwrites_nothing(tmp_path, capsys):
    files = ["--csv", str(tmp_path / "games.csv"), "--plot", str(tmp_path / "ratings.png")]
    command = ["arena", "--round-robin", "--rounds", "100", "--seed", "1", "--lang", "en"]
    assert cli.run([*command, *files, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (len(printed["ratings"]), len(printed["pairs"])) == (5, 10)
    assert len(list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))) == 1000
    assert (tmp_path / "ratings.png").read_bytes().startswith(b"\x89PNG")
    assert cli.run([*command, *files]) == 2
    assert capsys.readouterr().out == ""
    assert cli.run(command) == 0
    assert "100 rounds for each pair" in capsys.readouterr().out


@pytest.mark.parametrize(
    "options",
    [
        "--players 4",
        "--round-robin --players 3",
        "--round-robin --seats hard",
        "--round-robin --compare jump_in",
        "--round-robin --rounds 9000000",
        "--plot picture.doc",
        "--csv no/such/folder.csv",
    ],
)
def test_bad_options_get_one_line(options, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli.run(["arena", *options.split()]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert list(tmp_path.iterdir()) == []
