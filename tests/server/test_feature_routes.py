import codecs
from pathlib import Path

import httpx
import pytest

from tests.support.fair_rounds import as_file, fair_round
from tests.support.matches import recorded_match
from tests.support.server import Server
from tests.support.staging import Stage
from unomesa import Rules
from unomesa.records import Deal


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), pace=0) as running:
        yield running


@pytest.fixture
def http(server):
    with httpx.Client(base_url=f"{server.url}/api", trust_env=False, timeout=120) as client:
        yield client


def get(http, stage, route, player=None, **params):
    headers = {} if player is None else {"Authorization": f"Bearer {stage.tokens[player]}"}
    return http.get(f"/tables/{stage.store().code}/{route}", params=params, headers=headers)


def refusal(reply):
    return reply.status_code, reply.json()["code"]


def test_the_rounds_moves_name_only_the_cards_that_their_reader_saw(server, http):
    stage = Stage(server, "Ana", "Luis", hand_size=3).deal("R+2 R1 R2", "G1 G2 G3", pile="B1 B2")
    stage.move(0, "play R+2")
    stage.move(1, "draw")
    stage.store()
    assert get(http, stage, "moves").json()["moves"] == [
        "Luis deals. The first card is red 5.",
        "Ana plays red +2. Luis faces 2 cards.",
        "Luis draws 2 cards.",
    ]
    last = [get(http, stage, "moves", player).json()["moves"][-1] for player in (0, 1)]
    assert last == ["Luis draws 2 cards.", "You draw blue 1 and blue 2."]
    assert get(http, Stage(server, "Ana").store(), "moves").json() == {"moves": []}


def test_a_hint_is_for_a_seat_that_has_asked_for_help(server, http):
    stage = Stage(server, "Ana", "Luis", hand_size=3)
    stage.send(0, "aids", aids=["hints"])
    stage.deal("R1 G2 G3", "B1 B2 B3")
    assert get(http, stage, "hint", 0, lang="es").json() == {
        "move": "play R1",
        "text": "Tirar 1 rojo: es la única carta que puedes tirar.",
    }
    assert refusal(get(http, stage, "hint", 1)) == (403, "hints_off")
    assert refusal(get(http, stage, "hint")) == (401, "bad_token")


@pytest.mark.parametrize("automatic", [[], ["auto_uno"]])
def test_a_hint_says_to_press_uno_unless_that_is_automatic(server, http, automatic):
    stage = Stage(server, "Ana", "Luis", hand_size=2)
    stage.send(0, "aids", aids=["hints", *automatic])
    stage.deal("R1 G2", "B1 B2")
    assert ("Press" in get(http, stage, "hint", 0).json()["text"]) == (not automatic)


def test_a_record_that_is_cut_off_is_said_to_be(http, server):
    lines = (Path(__file__).parents[1] / "fixtures/record-v1.jsonl").read_bytes().splitlines(True)
    for data in (b"".join(lines[:9]), b"".join(lines[:9])[:-9], b"".join(lines[:2])[:-9]):
        reply = http.post(f"{server.url}/api/records/replay", content=data)
        assert "cut off before the end of its first round" in reply.json()["message"]


def test_the_host_can_turn_hints_off(server, http):
    stage = Stage(server, "Ana", "Luis")
    stage.send(0, "aids", aids=["hints"])
    stage.send(0, "configure", hints=False)
    assert refusal(get(http, stage.deal(), "hint", 0)) == (403, "hints_off")


@pytest.mark.parametrize("ended", [False, True])
def test_a_round_without_an_ending_is_never_revealed(server, http, ended):
    first = Stage(server, "Ana", "Luis").deal()
    second = Stage(server, "Ana", "Luis").deal()
    second.finish_round()
    second.deal()
    for stage, number in ((first, 1), (second, 2)):
        if ended:
            stage.send(0, "end")
        for route in ("replay", "review", "shuffles"):
            reply = get(http, stage, route, 0, round=number, seat=0)
            assert refusal(reply) == (404, "no_record")
    assert get(http, second, "replay").json()["round"] == 1
    assert refusal(get(http, first, "replay")) == (404, "no_record")


def test_a_replay_goes_from_the_deal_to_the_score_sheet(server, http):
    stage = Stage(server, "Ana", "Luis", "Eva", target=0).deal()
    dealt = [stage.state(player)["view"]["hand"] for player in range(3)]
    stage.finish_round()
    result = stage.state()["result"]
    stage.send(0, "rematch")
    stage.finish_match()
    replay = get(http, stage, "replay", match=1, lang="es").json()
    assert replay["steps"][0]["hands"] == dealt
    assert replay["steps"][0]["text"].startswith("Reparte Eva.")
    assert (replay["steps"][-1]["hands"], replay["winner"]) == (result["hands"], result["winner"])
    assert get(http, stage, "replay").json()["steps"][0]["hands"] != dealt
    assert refusal(get(http, stage, "replay", match=3)) == (404, "no_record")
    assert refusal(get(http, stage, "review", seat=3)) == (404, "no_record")


def test_a_file_shows_its_finished_rounds_and_not_the_one_in_play(http):
    header, entries, _ = recorded_match(Rules(target=2000), most=900)
    last = max(place for place, entry in enumerate(entries) if isinstance(entry, Deal))
    file, playing = as_file(header, entries[: last + 2]), entries[last].round
    replay = http.post("/records/replay", content=file + b'{"seat": 0, "mo').json()
    assert (replay["round"], replay["rounds"]) == (playing - 1, playing - 1)
    reply = http.post("/records/replay", content=file, params={"round": playing})
    assert refusal(reply) == (404, "no_record")


def test_an_eliminated_seat_is_marked_out(http):
    rules = Rules(scoring="elimination", target=60)
    header, entries, match = recorded_match(rules, names=("Ana", "Luis", "Eva", "José"))
    out = [seat for result in match.results[:-1] for seat in result.eliminated]
    players = http.post("/records/replay", content=as_file(header, entries)).json()["players"]
    assert [seat for seat, player in enumerate(players) if player["out"]] == sorted(out) != []


def test_a_file_saved_on_windows_reads_like_a_clean_one(http):
    clean = as_file(*recorded_match(Rules(target=0))[:2])
    windows = clean.decode().replace("\n", "\r\n")
    saved = [codecs.BOM_UTF8 + windows.encode(), windows.encode("utf-16"), windows.encode("cp1252")]
    expected = http.post("/records/replay", content=clean).json()
    assert expected["players"][1]["name"] == "José"
    for file in saved:
        assert http.post("/records/replay", content=file).json() == expected


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\0\0\1", "it is not a text file"),
        (b'{"a": 1}', "line 1: it is not the first line of a unomesa record"),
        (b"[" * 5000, "nested more than"),
        (as_file(*fair_round()).replace(b'"secret": "', b'"secret": "0'), "line 2"),
    ],
    ids=["empty", "picture", "other json", "deep", "altered"],
)
def test_a_bad_file_is_refused_with_its_cause(http, file, cause):
    reply = http.post("/records/replay", content=file)
    assert refusal(reply) == (422, "bad_record")
    assert cause in reply.json()["message"]


def test_the_guide_explains_a_wrong_move(http):
    assert refusal(http.post("/guide", json={"moves": ["play G8"]})) == (409, "no_match")
    assert refusal(http.post("/guide", json={"moves": ["dance"]})) == (422, "bad_request")
