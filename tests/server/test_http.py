"""The routes, against a real process."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.guests import Guest, new_id, on_turn, table_of_two, turn_move
from unomesa import records


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def test_a_round_by_http_alone_gives_a_record_that_verifies(http):
    body = {"name": "Ana", "bots": ["normal"], "rules": {"preset": "family", "target": 0}}
    ana = Guest(http, http.post("/api/tables", json=body).json())
    state = ana.post("/deal").json()
    while state["status"] == "playing":
        if state["view"]["turn"] == 0:
            state = ana.post("/moves", move=turn_move(state), seq=state["seq"]).json()
        else:
            state = ana.get(after=state["seq"]).json()
    assert state["status"] == "finished"
    record = records.parse_record(ana.get("/record").content)
    assert list(records.verify(record).match.winners) == state["winners"]


def test_a_resent_create_or_join_returns_the_same_ticket(http):
    opening = {"name": "Ana", "id": new_id()}
    ticket = http.post("/api/tables", json=opening).json()
    assert http.post("/api/tables", json=opening).json() == ticket
    assert refusal(http.post("/api/tables", json=opening | {"name": "Eva"})) == (409, "id_reused")

    ana, joining = Guest(http, ticket), {"name": "Luis", "id": new_id()}
    seated = http.post(f"{ana.path}/seats", json=joining).json()
    assert http.post(f"{ana.path}/seats", json=joining).json() == seated
    for other in (joining | {"name": "Eva"}, opening):
        assert refusal(http.post(f"{ana.path}/seats", json=other)) == (409, "id_reused")
    assert [seat["name"] for seat in ana.get().json()["seats"]] == ["Ana", "Luis"]


def test_a_double_tap_deals_once(http):
    ana, _ = table_of_two(http, deal=False)
    before = ana.get().json()["seq"]
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: ana.post("/deal", id="tap"), range(4)))
    assert {(answer.status_code, answer.json()["seq"]) for answer in answers} == {(200, before + 1)}


def test_a_command_is_known_again_even_when_it_would_be_legal_again(http):
    ana, luis = table_of_two(http)
    assert ana.send("pause", id="once").json()["paused"]
    seq = ana.send("resume").json()["seq"]
    again = ana.send("pause", id="once").json()
    assert (again["paused"], again["seq"]) == (False, seq)
    assert refusal(luis.send("pause", id="once")) == (409, "id_reused")
    assert refusal(ana.send("resume", id="once")) == (409, "id_reused")


def test_a_resent_seat_code_and_claim_get_the_same_answers(http):
    ana, _ = table_of_two(http)
    reply = ana.send("seat_code", id="code").json()["reply"]
    assert ana.send("seat_code", id="code").json()["reply"] == reply
    claim = {"seat_code": reply["seat_code"], "id": new_id()}
    ticket = http.post(f"{ana.path}/claim", json=claim).json()
    assert http.post(f"{ana.path}/claim", json=claim).json() == ticket
    assert (ticket["seat"], refusal(ana.get())) == (0, (401, "bad_token"))


def test_a_resent_leave_succeeds_though_its_token_is_gone(http):
    _, luis = table_of_two(http, deal=False)
    assert [luis.send("leave", id="bye").json()["you"] for _ in range(2)] == [None, None]


def test_after_waits_for_the_next_change(http):
    guests = table_of_two(http)
    guest, state = on_turn(*guests)
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(http.get, guest.path, params={"after": state["seq"]})
        moved = guest.post("/moves", move=turn_move(state)).json()
        seen = waiting.result().json()
    assert (seen["seq"], seen["view"]["hand"], seen["you"]) == (moved["seq"], [], None)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (422, "bad_request")),
        (b"{", (422, "bad_request")),
        (b"[]", (422, "bad_request")),
        (b"\xff\xfe", (422, "bad_request")),
        (b'{"id": "\\ud800", "move": "draw"}', (422, "bad_request")),
        (b'{"id": "x", "move": "draw", "seq": 1e999}', (422, "bad_request")),
        (b'{"id": "x", "move": "draw", "seq": %s}' % (b"9" * 5000), (422, "bad_request")),
        (b'{"id": "x", "mvoe": "draw"}', (422, "bad_request")),
        (b'{"id": "x", "move": "dance\\u0000"}', (422, "bad_move")),
        (b"[" * 500 + b"]" * 500, (422, "bad_request")),
        (b"[" * 30_000, (422, "bad_request")),
        (b" " * 40_000, (413, "too_large")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_bad_input_is_named_and_changes_nothing(http, body, expected):
    guest, state = on_turn(*table_of_two(http))
    answer = http.post(f"{guest.path}/moves", content=body, headers=guest.headers)
    assert refusal(answer) == expected
    assert guest.get().json()["view"] == state["view"]


def test_json_is_taken_as_curl_and_windows_send_it(http):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = http.post("/api/tables", content='\ufeff{"name": "Ñu"}\r\n'.encode(), headers=form)
    assert Guest(http, answer.json()).get().json()["seats"][0]["name"] == "Ñu"


def test_every_refusal_has_one_shape_in_the_callers_language(http):
    ana, _ = table_of_two(http)
    assert refusal(http.post(f"{ana.path}/deal", json={"id": "x"})) == (401, "bad_token")
    assert refusal(http.get("/api/tables/nothing")) == (404, "no_such_table")
    assert refusal(http.get("/no/such/page")) == (404, "not_found")
    assert refusal(http.delete(ana.path)) == (405, "bad_method")
    spanish = http.get("/no/such/page", headers={"Accept-Language": "ca, es-MX;q=0.9, en;q=0.8"})
    assert spanish.json()["message"] == "No hay nada en esta dirección."


def test_another_sites_page_cannot_post(http):
    def post(origin):
        return http.post("/api/tables", json={"name": "Ana"}, headers={"Origin": origin})

    assert refusal(post("http://elsewhere.example")) == refusal(post("null")) == (403, "bad_origin")
    assert post(str(http.base_url)).status_code == 200


def test_guessing_is_cut_off_by_address_but_seats_play_on(http):
    ana, _ = table_of_two(http)
    guesser = {"X-Forwarded-For": "203.0.113.9"}
    tries = (http.get(f"/api/tables/{n:06}", headers=guesser).status_code for n in range(400))
    assert 200 <= next(n for n, status in enumerate(tries) if status == 429) < 300
    wrong = guesser | {"Authorization": "Bearer wrong"}
    assert 429 in {http.get(ana.path, headers=wrong).status_code for _ in range(5)}
    assert http.get(ana.path, headers=guesser | ana.headers).status_code == 200
    assert http.get(ana.path, headers={"X-Forwarded-For": "203.0.113.10"}).status_code == 200


def test_links_use_the_address_that_the_caller_reached(http):
    ana, _ = table_of_two(http)
    proxied = {"Host": "uno.example.org", "X-Forwarded-Proto": "https"}
    link = http.get(ana.path, headers=proxied).json()["link"]
    assert link == f"https://uno.example.org/t/{ana.code}"
    key = f"?key={ana.get().json()['key']}"
    code = http.post("/api/qr", json={"path": f"/t/{ana.code}{key}"}, headers=proxied).json()
    assert code["link"] == link + key
    assert code["svg"] == http.get(f"{ana.path}/qr.svg", headers=proxied).text
    assert http.get(f"/{ana.code}").headers["location"] == f"/t/{ana.code}"


@pytest.mark.parametrize("path", ["/", "/t/123456", "/static/app.js", "/api/text/es/cards,serve"])
def test_pages_are_compressed_revalidated_and_under_a_strict_policy(http, path):
    plain = http.get(path, headers={"Accept-Encoding": "identity"})
    with http.stream("GET", path, headers={"Accept-Encoding": "gzip"}) as packed:
        assert gzip.decompress(b"".join(packed.iter_raw())) == plain.content
    assert http.get(path, headers={"If-None-Match": plain.headers["etag"]}).status_code == 304
    policy = plain.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "path",
    [
        "/static/%2e%2e/text/catalogue/en/serve.json",
        "/static/" + str(Path(records.__file__).parents[1] / "text/catalogue/en/serve.json"),
        "/static/%00.js",
        "/static/session",
        "/api/text/sv/cards",
        "/api/text/en/%2e%2e",
    ],
    ids=range(6),
)
def test_only_the_clients_own_files_are_served(http, path):
    assert refusal(http.get(path)) == (404, "not_found")


def test_no_secret_reaches_the_log_or_the_database(server, http):
    opening = {"name": "Ana", "id": new_id()}
    ana = Guest(http, http.post("/api/tables", json=opening).json())
    seat_code = ana.send("seat_code").json()["reply"]["seat_code"]
    stored = b"".join(path.read_bytes() for path in Path(server.db).parent.glob("tables.db*"))
    assert ana.code.encode() in stored
    assert "UNO is ready" in server.log
    assert ana.code not in server.log, "a code lets anyone join"
    for secret in (ana.token, opening["id"], seat_code):
        assert secret.encode() not in stored
        assert secret not in server.log
    assert ana.get().headers["cache-control"] == "no-store"


def test_metrics_count_tables_sockets_and_commands(http):
    def figures():
        lines = [line.rpartition(" ") for line in http.get("/metrics").text.splitlines()]
        return {name: float(value) for name, _, value in lines if name.startswith("uno_")}

    before = figures()
    ana, _ = table_of_two(http)
    ana.post("/deal")
    with ana.socket() as socket:
        socket.recv(60)
        after = figures()
    for name, gain in {
        "uno_tables_stored": 1,
        'uno_commands_total{outcome="accepted"}': 1,
        'uno_commands_total{outcome="refused"}': 1,
        "uno_command_seconds_count": 2,
    }.items():
        assert after[name] - before[name] == gain
    assert min(after["uno_sockets"], after["uno_tables"], after["uno_store_up"]) >= 1
