"""The replay and its review, the standings, the hint and the guided round."""

import re
import subprocess
import sys

import httpx
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, REFUSED, assert_accessible
from tests.support.staging import Stage
from tests.support.table_page import card, control, expect_said
from unomesa.records import Deal, read_record, verify

LONG_MS = 120_000


def button(page, name):
    return page.get_by_role("button", name=name).last


def hands(page):
    return page.evaluate(
        """[...document.querySelectorAll(".replay-row")].map(row =>
            [...row.querySelectorAll("[data-face]")].map(card => card.dataset.face))"""
    )


def test_a_round_is_stepped_scrubbed_reviewed_and_downloaded(server, devices, tmp_path):
    stage = Stage(server, "Ana", "<b>Luis</b>", seed=3, hand_size=4).deal()
    dealt = [stage.state(player)["view"]["hand"] for player in (0, 1)]
    stage.finish_round()
    page = stage.open(devices, 0)
    button(page, "Replay").click()
    expect(page.locator(".replay-who bdi")).to_have_text(["Ana", "<b>Luis</b>"])
    assert hands(page) == dealt

    caption = page.locator(".replay-caption")
    button(page, "One move on").click()
    expect_said(page, caption.locator("p").inner_text())
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("Move 2 of")
    page.get_by_role("slider").press("End")
    expect(caption).to_contain_text("wins the round")
    assert hands(page) == stage.state()["result"]["hands"]

    moment = page.locator(".review-moment").first
    expect(moment).to_contain_text(re.compile("Next time|Well played|sure win"), timeout=LONG_MS)
    see = moment.get_by_role("button", name="See move")
    step = int(see.inner_text().split()[-1])
    see.click()
    expect(page.get_by_role("slider")).to_have_value(str(step))
    expect(caption).to_contain_text(f"Move {step} of")
    expect(caption).to_contain_text("Ana")
    assert_accessible(page)

    with page.expect_download() as download:
        button(page, "Download the record").click()
    download.value.save_as(tmp_path / "saved.jsonl")
    (result,) = verify(read_record(tmp_path / "saved.jsonl")).match.results
    assert result.winner == stage.state()["result"]["winner"]


def open_file(page, path):
    if not page.locator("dialog[open]").count():
        button(page, "Más").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Abrir un archivo").click()
    chooser.value.set_files(path)


def test_a_terminal_s_record_opens_and_plays_by_itself(server, devices, tmp_path):
    path = tmp_path / "terminal.jsonl"
    options = ["--seats", "easy,normal", "--seed", "1", "--plain", "--save", path]
    command = [sys.executable, "-m", "unomesa", "play", *options]
    subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    rounds = sum(isinstance(entry, Deal) for entry in read_record(path).entries)

    page = devices.open(server.url, DESKTOP, lang="es")
    open_file(page, path)
    picker = page.get_by_role("combobox", name="Ronda")
    expect(picker).to_have_value(str(rounds))
    last = hands(page)
    picker.select_option("1")
    expect(page.locator(".replay-caption")).to_contain_text("Reparte")
    assert hands(page) != last

    page.clock.install()
    button(page, "Reproducir").click()
    page.clock.run_for(4000)
    button(page, "Pausar").click()
    expect(page.get_by_role("slider")).not_to_have_value("0")
    assert_accessible(page)


def test_a_file_that_is_no_record_gets_a_sentence(server, devices, tmp_path):
    devices.allow(REFUSED)
    page = devices.open(server.url, lang="es")
    for content, sentence in [(b"hola", "línea 1"), (b" " * (4 * 2**20 + 1), "pasa de 4 MB")]:
        (tmp_path / "file").write_bytes(content)
        open_file(page, tmp_path / "file")
        expect(page.get_by_role("alert")).to_contain_text(sentence)
        page.keyboard.press("Escape")


def test_the_standings_keep_each_match_and_export_it(server, devices, tmp_path):
    stage = Stage(server, "José", "=1+1", target=60)
    stage.finish_match()
    stage.send(0, "rematch")
    stage.finish_match()
    route = f"{server.url}/api/tables/{stage.store().code}/standings"
    standings = httpx.get(route, trust_env=False).json()
    page = stage.open(devices, 0, lang="es")
    button(page, "Clasificación").click()
    expect(page.locator(".standings-totals tbody tr")).to_have_text(
        [f"{p['name']}{p['matches_won']} de 2{p['rounds_won']}" for p in standings["players"]]
    )
    rounds = standings["matches"][-1]["rounds"]
    chart = page.get_by_role("img", name="Puntos tras cada ronda de la partida 2")
    expect(chart.locator(".chart-line")).to_have_count(2 * len(rounds))
    assert_accessible(page)

    with page.expect_download() as download:
        button(page, "Exportar").click()
    saved = download.value.path().read_bytes().decode()
    assert saved.startswith('\ufeff"nombre"')
    assert '"José",1' in saved
    assert '"\'=1+1",1' in saved

    page.get_by_text("Partida 1", exact=False).last.click()
    with page.expect_request("**/replay?match=1&round=1"):
        button(page, "Ver la ronda 1").click()
    expect(page.locator(".replay-row")).to_have_count(2)


def test_a_hint_names_a_card_and_says_why(server, devices):
    stage = Stage(server, "Ana", "Luis", hand_size=3)
    stage.send(0, "aids", aids=["hints"])
    page = stage.deal("R1 G2 G3", "B1 B2 B3").open(devices, 0)
    control(page, "hint").click()
    expect_said(page, "Play red 1: it is the only card you can play.")
    expect(card(page, "R1")).to_have_class(re.compile("advised"))


def test_a_newcomer_is_guided_to_a_win_and_then_to_a_real_table(server, devices):
    page = devices.open(server.url)
    button(page, "Learn in 2 minutes").click()
    advice = page.locator(".advice")
    expect(advice).to_contain_text("tap your red 3")
    assert_accessible(page)
    card(page, "G8").click()
    expect_said(page, "green 8")

    steps = [
        (card(page, "R3"), "Tap your green 8"),
        (card(page, "G8"), "tap the pile"),
        (page.locator(".deck"), "you may play it at once"),
        (card(page, "B1"), "Draw your two cards"),
        (control(page, "draw"), "Skip"),
        (card(page, "BS"), "you choose the colour"),
        (card(page, "W"), "you choose the colour"),
        (page.locator('[data-move="play W:Y"]'), "Press “Uno” first"),
        (card(page, "Y2"), "Quick, press “Uno”"),
        (control(page, "uno"), "Your last card"),
    ]
    for target, lesson in steps:
        target.click()
        expect(advice).to_contain_text(lesson)
    card(page, "Y6").click()
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()
    assert_accessible(page)
    button(page, "Play for real").click()
    expect(page).to_have_url(re.compile(r"/t/\d+"))
    expect(page.locator(".discards")).to_be_visible()


def test_the_first_page_loads_none_of_this(server, devices):
    page = devices.open(server.url)
    expect(button(page, "Learn in 2 minutes")).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert loaded
    dealing = ("/rules/", "/alone/dealing.js")
    assert [url for url in loaded if "features" in url and not any(p in url for p in dealing)] == []
