"""The page and the server agree on the wire, and on the languages."""

import json
import runpy
from itertools import count
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from pydantic import TypeAdapter

from tests.support.browser import plain_http
from tests.support.screens import choose_language
from tests.support.staging import Stage
from tests.support.table_page import card, expect_hand
from unomesa import bots
from unomesa.protocol import replies, view_of
from unomesa.protocol.state import State

ROOT = Path(__file__).parents[2]


def test_the_generated_files_are_up_to_date():
    if not (ROOT / "node_modules" / "preact").exists():
        pytest.skip("no Preact: run `npm ci`")
    script = runpy.run_path(str(ROOT / "scripts" / "generate_web.py"))
    files = script["generated"]().items()
    stale = [path for path, text in files if (script["WEB"] / path).read_text("utf-8") != text]
    assert not stale, "run `python scripts/generate_web.py`"


def test_replies_have_the_shapes_that_the_types_are_made_from(server):
    stage = Stage(server, "Ana", "Luis").deal()
    stage.finish_round()
    table = f"/tables/{stage.store().code}"
    shapes = {
        table: State,
        f"{table}/rules": replies.RuleSet,
        f"{table}/standings": replies.Standings,
        f"{table}/shuffles": replies.OpenedShuffles,
        f"{table}/replay": replies.Replay,
        f"{table}/review?seat=0": replies.Review,
        "/rules": replies.RuleOptions,
    }
    with httpx.Client(base_url=f"{server.url}/api", trust_env=False, timeout=120) as http:
        for path, shape in shapes.items():
            TypeAdapter(shape).validate_json(http.get(path).content, strict=True)
        me = {"Authorization": f"Bearer {stage.tokens[0]}"}
        progress = http.get(f"{table}/progress?day=2027-01-31", headers=me)
        TypeAdapter(replies.Progress).validate_json(progress.content, strict=True)
        link = http.post("/qr", json={"path": "/"})
        TypeAdapter(replies.Qr).validate_json(link.content, strict=True)


def served_with(page, name, content):
    """From its next load, the page finds another list in one `<meta>`."""
    page.add_init_script(f"""document.addEventListener("readystatechange", () =>
        document.querySelector("meta[name={name}]").content = "{content}", {{once: true}})""")


def test_patches_keep_the_page_on_the_whole_state_through_reconnections(server, devices):
    stage = Stage(server, "Ana", bots=["easy", "normal"], hand_size=4).deal().store()
    page = devices.open(server.url)
    page.evaluate(
        """async ([code, token]) => {
            window.kinds = [];
            window.WebSocket = class extends WebSocket {
                constructor(url) {
                    window.socket = super(url);
                    this.addEventListener("message", ({data}) => kinds.push(JSON.parse(data).type));
                }
            };
            const {Connection} = await import("/static/session/connection.js");
            await (window.line = new Connection(code, token)).ready;
        }""",
        [stage.code, stage.tokens[0]],
    )

    def lasting(state):
        view = {
            k: v
            for k, v in state["view"].items()
            if k not in ("rules", "discards", "history", "match")
        }
        return state | {"view": view, "now": 0, "events": [], "recap": False, "link": ""}

    headers = {"Authorization": f"Bearer {stage.tokens[0]}"}
    url = f"{server.url}/api/tables/{stage.code}"
    with httpx.Client(headers=headers, trust_env=False, timeout=60) as http:
        for turn in count():
            whole = http.get(url).json()
            while whole["view"]["turn"] not in (0, None):
                whole = http.get(url, params={"after": whole["seq"]}).json()
            page.wait_for_function("seq => line.state.seq >= seq", arg=whole["seq"])
            held = json.loads(page.evaluate("JSON.stringify(line.state)"))
            if held["seq"] != whole["seq"]:
                continue  # a reconnection or a bot's "Uno" came in between
            assert lasting(held) == lasting(whole)
            if whole["status"] != "playing":
                break
            if turn % 3 == 1:
                page.evaluate("socket.close()")
            move = str(bots.create("normal", turn).choose(view_of(whole)))
            http.post(f"{url}/moves", json={"id": f"turn {turn}", "move": move})
    kinds = page.evaluate("kinds")
    assert kinds.count("patch") > 0
    assert kinds.count("state") > 1


def tampered(page, change):
    """Each state reaches the page after `change`, a script that may alter `state`."""
    page.add_init_script(
        """const parse = JSON.parse;
        JSON.parse = text => {
            const message = parse(text), state = message?.state ?? message?.set;
            if (state) { %s }
            return message;
        }"""  # noqa: UP031
        % change
    )
    page.reload()


def test_the_page_ignores_what_it_does_not_know(server, devices):
    ana = Stage(server, "Ana", "Luis", hand_size=3).deal("R1 G2 G3", "R7 R8 R9").open(devices, 0)
    tampered(
        ana,
        """state.mood = true;
        if (state.rules) state.rules.newer = state.can.dance = true;
        state.seats?.[0].aids.push("braille");
        state.events.push({seq: state.seq, type: "comet", text: "A comet passes."});""",
    )
    card(ana, "R1").tap()
    expect_hand(ana, "G2 G3")
    expect(ana.locator(".feed li").last).to_contain_text("A comet passes.")


@pytest.mark.parametrize(
    ("locale", "chosen"),
    [("pt-BR", "pt-BR"), ("pt-PT", "pt"), ("es-MX", "es-419"), ("es-ES", "es"), ("sv", "en")],
)
def test_the_languages_are_the_servers_and_may_be_regional(server, devices, locale, chosen):
    page = devices.open(server.url, lang=locale)
    expect(page.locator(".language option")).to_contain_text(["English", "Español"])
    served_with(page, "languages", "en,es,es-419,pl,pt,pt-BR")
    words = httpx.get(f"{server.url}/api/text/en/pages", trust_env=False).json()
    words |= {f"cards.{form}": form for form in ("one", "few", "other")}
    page.route("**/api/text/p*/*", lambda route: route.fulfill(json=words))
    page.goto(plain_http(server.url))
    expect(page.get_by_role("option", name="Português (Brasil)")).to_be_attached()
    expect(page.locator("html")).to_have_attribute("lang", chosen)

    choose_language(page, "Polski")
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    forms = page.evaluate("""import("/static/session/i18n.js")
        .then(({t}) => [1, 2, 5, 22].map(count => t("cards", {count})))""")
    assert forms == ["one", "few", "other", "few"]  # 5 is "many", which this catalogue lacks
