"""Choosing, keeping and sharing a family's rules."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, REFUSED, assert_accessible, plain_http
from tests.support.screens import (
    answer,
    change_rules,
    copied_link,
    expect_heading,
    expect_toast,
    from_menu,
    open_term,
    press,
    switch,
    top_sheet,
)
from tests.support.staging import Stage
from unomesa import Rules
from unomesa.engine import SWITCHES
from unomesa.records import read_rules


def choose_file(page, name, data):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_every_switch_has_a_sentence_and_what_cannot_work_says_why(server, devices):
    ana = Stage(server, "Ana", bots=["easy"] * 6).open(devices, 0)
    change_rules(ana)
    expect(top_sheet(ana).locator(".setting .caption > .soft")).to_have_count(len(SWITCHES))
    switch(ana, "Teams").click()
    expect(top_sheet(ana).get_by_role("status")).to_contain_text("even number of players")
    assert_accessible(ana)
    switch(ana, "Teams").click()
    ana.get_by_role("spinbutton", name="Cards dealt").fill("99")
    ana.keyboard.press("Enter")
    expect(ana.get_by_role("spinbutton", name="Cards dealt")).to_have_value("15")
    press(ana, "Done")
    expect(ana.locator(".next-step")).to_contain_text("12")
    expect(ana.get_by_role("button", name="Deal")).to_have_count(0)

    change_rules(ana)
    for left in ("14", "13", "12"):
        press(ana, "Cards dealt: less")
        expect(ana.get_by_role("spinbutton", name="Cards dealt")).to_have_value(left)
    press(ana, "Done")
    expect(ana.get_by_text("Rules: Family with 1 change")).to_be_visible()
    expect(ana.get_by_role("button", name="Deal")).to_be_visible()


def test_a_named_rule_set_is_kept_and_travels_as_a_link_and_a_file(server, devices, tmp_path):
    name = "Los Pérez & <b>50%"
    ana = Stage(server, "Ana", "Luis").open(devices, 0, DESKTOP)
    change_rules(ana)
    switch(ana, "7-0").click()
    press(ana, "Mixed")
    press(ana, "Points to end the match: less")
    expect(ana.get_by_role("spinbutton", name="Points to end the match")).to_have_value("450")
    press(ana, "Save")
    answer(ana, "Name", name)
    expect(ana.get_by_text(f"Rules: {name}")).to_be_visible()
    with ana.expect_download() as download:
        press(ana, "Download file")
    download.value.save_as(tmp_path / "ours.toml")
    ours = Rules(seven_zero=True, stacking="mixed", target=450)
    assert read_rules(tmp_path / "ours.toml") == ours
    link = copied_link(ana)

    press(ana, "Official")
    press(ana, "Start again")
    expect(ana.get_by_text("Rules: Official")).to_be_visible()
    press(ana, name)
    expect(switch(ana, "7-0")).to_be_checked()
    press(ana, f"Delete “{name}”")
    press(ana, "Delete")
    expect(top_sheet(ana).get_by_role("button", name=name)).to_have_count(0)

    eva = devices.open(link)
    expect_heading(eva, name)
    expect(eva.get_by_text("The target is 450 points.")).to_be_visible()
    assert_accessible(eva)
    press(eva, "Play by these rules")
    answer(eva, "Your name", "Eva")
    expect(eva.get_by_text(f"Rules: {name}")).to_be_visible()
    open_term(eva, "rules")
    expect(eva.locator(".changes li")).to_have_count(3)


def test_a_rules_file_opens_however_it_was_saved_and_a_bad_one_says_why(server, devices):
    devices.allow(REFUSED)
    page = devices.open(f"{server.url}/rules#stacking=sometimes", DESKTOP)
    expect(page.get_by_role("alert")).to_contain_text("stacking")
    press(page, "Change rules")
    for size, encoding in enumerate(["utf-8-sig", "utf-16", "utf-16-be", "cp1252"], 2):
        text = f'# Año {size}\r\nPreset = "Party"\r\nhand_size = {size}\r\n'
        choose_file(page, "rules.toml", text.encode(encoding))
        expect(page.locator("h1")).to_have_text(f"Año {size}")
        expect(page.get_by_role("spinbutton", name="Cards dealt")).to_have_value(str(size))

    choose_file(page, "Abuela.TOML", b"deflect = true")
    expect(page.locator("h1")).to_have_text("Abuela")
    choose_file(page, "rules.toml", b"stackng = 'same'")
    expect_toast(page, "stacking")
    choose_file(page, "photo.jpg", bytes(1_000_000))
    expect_toast(page, "larger than 16 KB")
    assert page.url == plain_http(f"{server.url}/rules#name=Abuela&preset=family&deflect=true")


def test_the_rules_page_at_a_table_says_how_it_differs_from_the_box(server, devices):
    luis = Stage(server, "Ana", "Luis", deflect=True).deal().open(devices, 1)
    from_menu(luis, "Rules")
    expect(top_sheet(luis)).to_have_accessible_name("Family with 1 change")
    expect(luis.locator(".differs", has_text="passes a penalty")).to_contain_text(
        "In the box: A Skip or Reverse does not stop a penalty."
    )
    assert_accessible(luis)


@pytest.mark.parametrize(("lang", "change"), [("en", "Change rules"), ("es", "Cambiar reglas")])
def test_no_choice_is_broken_or_cut_on_a_phone(server, devices, lang, change):
    page = Stage(server, "Ana", "Luis").open(devices, 0, lang=lang)
    change_rules(page, change)
    expect(page.locator("dialog .segmented").first).to_be_visible()
    spoilt = page.evaluate(
        """[...document.querySelectorAll(".segmented > button")].filter(button => {
            const words = new Range();
            words.selectNodeContents(button);
            const [{right}, row] = [button, button.parentNode].map(e => e.getBoundingClientRect());
            return words.getClientRects().length > button.innerText.split(" ").length
                || right > row.right;
        }).map(button => button.innerText)"""
    )
    assert spoilt == []


def type_number(page, label, number, then):
    """As on an iPhone, where tapping a button does not leave the field."""
    field = page.get_by_role("spinbutton", name=label)
    field.fill("")
    field.press_sequentially(number)
    top_sheet(page).get_by_role("button", name=then, exact=True).dispatch_event("click")
    return field


def test_a_typed_number_counts_at_once(server, devices):
    ana = Stage(server, "Ana", "Luis").open(devices, 0)
    change_rules(ana)
    with ana.expect_download() as download:
        type_number(ana, "Points to end the match", "200", then="Download file")
    assert read_rules(download.value.path()) == Rules(target=200)
    expect(type_number(ana, "Cards dealt", "4", then="Cards dealt: more")).to_have_value("5")
    expect(top_sheet(ana).locator(".changes")).to_contain_text("Cards dealt: 5")


def test_a_preset_neither_jumps_nor_wipes_the_changes_unasked(server, devices):
    stage = Stage(server, "Ana", "Luis")
    ana = stage.open(devices, 0)
    change_rules(ana)
    press(ana, "Mixed")
    for name in ("7-0", "Jumping in", "Clockwise"):
        switch(ana, name).click()
    expect(top_sheet(ana).locator(".changes li")).to_have_count(4)  # three from Party
    press(ana, "Family")
    expect(top_sheet(ana)).to_contain_text("Your 4 changes to the rules will be undone.")
    press(ana, "Cancel")
    ana.reload()
    open_term(ana, "length")
    ana.get_by_role("group", name="How long?").get_by_role("button").first.click()
    luis = stage.open(devices, 1)
    expect(luis.locator(".house")).to_contain_text("1 round")
    for page in (ana, luis):
        expect(page.get_by_text("Rules: Family with 4 changes")).to_be_visible()


def test_saved_sets_are_under_our_rules_and_lose_their_name_when_changed(server, devices):
    saved = json.dumps([{"name": "Abuela", "rules": Rules(deflect=True).to_dict()}])
    page = devices.open(f"{server.url}/rules", remembers={"rules": saved})
    press(page, "Abuela")
    expect_heading(page, "Abuela")
    press(page, "Change rules")
    switch(page, "7-0").click()
    page.wait_for_url("**/rules#preset=family&*seven_zero=true*")
    expect(
        top_sheet(page).get_by_role("button", name="Abuela", exact=True, pressed=False)
    ).to_be_visible()
