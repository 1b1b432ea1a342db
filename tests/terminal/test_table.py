"""The Textual table, driven by keys and clicks, and read from the screen."""

import asyncio
import random
import re
from functools import wraps

import pytest
from textual import events
from textual.geometry import Size

from tests.support.terminal import Watch, local_game, moves
from unomesa import records
from unomesa.engine.editions import CLASSIC
from unomesa.terminal.screen.app import SETTLE, TableApp
from unomesa.terminal.screen.faces import badge
from unomesa.terminal.screen.seats import seating
from unomesa.terminal.sentences import Sentences

pytestmark = pytest.mark.usefixtures("no_fsync")


def at(*hands, top="R5", **more):
    return {"hands": hands, "top": top, **more}


def in_a_loop(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Sat:
    """`async with Sat(...) as table`: a running app whose time passes only by `wait`."""

    def __init__(self, folder, seats="me,normal", *, size=(80, 24), lang="en", **options):
        self.watch = Watch()
        self.game = local_game(folder, seats, watch=self.watch, lang=lang, **options)
        self.app = TableApp(self.game, Sentences(lang), self.watch)
        self.app.animation_level = "none"
        self._running = self.app.run_test(size=size)

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.wait(SETTLE / 100)
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    async def wait(self, seconds):
        self.watch.now += seconds
        self.app.tick()
        await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.pilot.pause(0)
            await self.wait(0)

    async def click(self, words):
        lines = (await self.text()).splitlines()
        y = max(y for y, line in enumerate(lines) if words in line)
        await self.pilot.click(offset=(lines[y].index(words), y))
        await self.wait(0)

    async def text(self):
        await self.pilot.pause(0)
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def moves(self):
        return moves(self.game)


@pytest.mark.parametrize(
    ("seats", "lang", "rules"),
    [
        ("me,normal,normal,normal,normal,normal", "es", {}),
        (
            "me,easy,me,easy",
            "en",
            {"preset": "party", "multi_play": True, "target": 0, "hand_size": 4},
        ),
    ],
)
@in_a_loop
async def test_a_whole_match_with_the_enter_key(tmp_path, seats, lang, rules):
    async with Sat(tmp_path, seats, lang=lang, **rules) as table:
        while (scene := table.app.scene).status != "finished":
            if scene.main_offer:
                await table.wait(SETTLE * 2)
                await table.press("enter")
            elif scene.my_turn and not scene.sending:
                table.watch.now += SETTLE
                await table.press("enter")
            else:
                table.watch.now += 3
                table.app.tick()
        await table.wait(SETTLE * 2)
        match = records.verify(records.read_record(table.game.host.saved.file.path)).match
        assert match.winners
        assert re.search("★ .*(la partida|the match)", await table.text())
        first = table.game.host.saved.file.path
        await table.press("enter")
        assert (table.app.scene.status, table.app.scene.round_number) == ("playing", 1)
        assert table.game.host.saved.file.path != first


@pytest.mark.parametrize("lang", ["es", "de", "fr", "it", "pt-BR"])
@in_a_loop
async def test_thirty_cards_and_twenty_players_fit_80x24(tmp_path, lang):
    faces = CLASSIC.faces
    hand = faces[::2] + faces[1:6:2]
    others = [f"{faces[2 * seat + 7]} {faces[2 * seat + 7]}" for seat in range(19)]
    position = at(" ".join(map(str, hand)), *others, pile="")
    async with Sat(tmp_path, "me" + ",easy" * 19, lang=lang, position=position) as table:
        screen, canvas = await table.text(), table.app.board.hand.canvas
        assert len(hand) == 30
        assert [card for card in hand if f"{badge(card)}" not in screen] == []
        assert [n for n in table.app.scene.names[1:] if not re.search(f"{n} +2 ", screen)] == []
        clickable = {canvas.action_at(x, y) for x in range(80) for y in range(canvas.height)}
        assert clickable == {None, *(f"card({place})" for place in range(30))}


@pytest.mark.parametrize("room", [Size(53, 13), Size(53, 12), Size(67, 19), Size(143, 32)])
def test_seats_never_overlap(room):
    for others in range(1, 21):
        places, _, middle = seating(others, room)
        boxes = [*places, middle]
        assert len(places) == others
        assert all(room.region.contains_region(box) for box in boxes)
        assert not any(a.overlaps(b) for n, a in enumerate(boxes) for b in boxes[:n])


@pytest.mark.parametrize(
    ("clockwise", "order", "arrow"), [(False, "Eva.*Leo", "─▶─"), (True, "Leo.*Eva", "─◀─")]
)
@in_a_loop
async def test_the_next_seat_is_at_the_right_unless_clockwise(tmp_path, clockwise, order, arrow):
    position = at("R1 R2", "G1 G2", "B1 B2", top="R+2", penalty=2)
    seats = "me,easy:Leo,easy:Eva"
    async with Sat(tmp_path, seats, clockwise=clockwise, position=position) as table:
        screen = await table.text()
        assert re.search(order, screen)
        assert re.search(f"{arrow}.*▶Player", screen)
        assert "♥ RED" in screen
        assert "draw 2" in screen


@in_a_loop
async def test_the_colour_picker_can_be_cancelled_and_uno_goes_with_the_play(tmp_path):
    async with Sat(tmp_path, position=at("W B2", "G2 G3 G4")) as table:
        await table.press("enter")
        assert "Which colour?" in await table.text()
        await table.press("escape")
        assert (table.moves, table.app.scene.my_turn) == ([], True)
        await table.press("enter", "U", "g")
        assert table.moves == ["0 play W:G uno"]


@in_a_loop
async def test_the_mouse_alone(tmp_path):
    async with Sat(tmp_path, lang="es", position=at("R7 B2 W+4", "G2 G3 G4")) as table:
        await table.click("+4    ")
        assert "No puedes tirar +4: tienes una carta roja." in await table.text()
        await table.click("7       ♥")
        await table.wait(3)
        await table.wait(3)
        await table.click("+4    ")
        await table.click("Azul")
        await table.click("¡Uno!")
        assert table.moves == ["0 play R7", "1 draw", "1 pass", "0 play W+4:B", "0 uno"]


@in_a_loop
async def test_bots_leave_time_to_say_uno_and_wait_while_one_reads(tmp_path):
    async with Sat(tmp_path, position=at("R7 B2", "G2 G3 G4")) as table:
        await table.press("enter")
        await table.wait(2)
        await table.press("i")
        assert "differs from the box" in await table.text()
        await table.wait(60)
        await table.press("escape")
        assert table.moves == ["0 play R7"]
        await table.wait(1)
        assert table.moves == ["0 play R7", "1 catch 0"]


@in_a_loop
async def test_a_shared_keyboard_covers_hands_and_leaves_a_moment_to_catch(tmp_path):
    async with Sat(tmp_path, "me:Ana,me:Leo", position=at("R7 B2", "R9 G8 G6")) as table:
        await table.wait(SETTLE * 2)
        await table.press("enter", "enter", "enter")  # the last is one too many
        assert table.app.board.hand.cards == ()
        assert "Pass the keyboard to Leo." in await table.text()
        await table.wait(SETTLE * 1.5)
        await table.press("enter", "enter")
        assert table.moves == ["0 play R7"]  # a quick play cannot cancel the penalty
        await table.press("c")
        assert table.moves == ["0 play R7", "1 catch 0", "1 play R9"]
        assert "yellow 1" not in await table.text()


@in_a_loop
async def test_jumping_in_with_a_seven_from_a_covered_hand(tmp_path):
    position = at("R7 B2 B3", "G1 G2 G3", "R7 Y8 Y9")
    seats, rules = "me:Ana,me:Leo,me:Eva", {"jump_in": True, "seven_zero": True}
    async with Sat(tmp_path, seats, position=position, **rules) as table:
        await table.wait(SETTLE * 2)
        await table.press("enter", "enter", "1", "j")
        assert "Who jumps in?" in await table.text()
        await table.press("2")
        assert "Ana (3 cards)" in await table.text()
        await table.press("2")
        assert table.moves == ["0 play R7:1", "2 play R7:1"]


@in_a_loop
async def test_several_cards_in_order(tmp_path):
    async with Sat(tmp_path, multi_play=True, position=at("R3 G3 B3 Y1 Y2", "G2 G4")) as table:
        await table.press("enter", "3", "down", "enter")
        assert table.moves == ["0 play R3 B3 G3"]


@in_a_loop
async def test_the_score_sheet_shows_the_counted_cards_and_the_teams(tmp_path):
    position = at("R7", "G9 W", "B1", "Y+2")
    seats = "me:Ana,easy:Leo,easy:Eva,easy:Max"
    async with Sat(tmp_path, seats, teams=True, position=position) as table:
        await table.press("enter", "enter")
        await table.wait(SETTLE * 2)
        screen = await table.text()
        assert "You win the round, worth 69 points." in screen
        assert re.search(r"\[B\]Leo .*9♣.*✦.* 59 ", screen)
        assert re.search(r"\[A\]Eva .*1●.* 0 +\+69 +69 ", screen)


@in_a_loop
async def test_whoever_is_out_watches(tmp_path):
    position = at("W W+4", "R1", "B1", turn=1)
    rules = {"scoring": "elimination", "target": 100}
    async with Sat(tmp_path, "me,easy,easy", position=position, **rules) as table:
        await table.wait(3)
        await table.wait(SETTLE * 2)
        assert "You are out" in await table.text()
        await table.press("enter")
        await table.wait(3)
        assert len(table.moves) == 2
        assert "Uno!" not in (await table.text()).splitlines()[-1]


@in_a_loop
async def test_a_failed_save_shows_until_it_is_made_good(tmp_path):
    async with Sat(tmp_path, position=at("R7 B2 B3", "G2 G3 G4")) as table:
        path = table.game.host.saved.file.path
        away = path.rename(path.with_suffix(".away"))
        await table.press("enter")
        assert "The match is not being saved." in await table.text()
        away.rename(path)
        await table.wait(3)
        assert "not being saved" not in await table.text()
        assert table.moves == ["0 play R7", "1 draw"]


@in_a_loop
async def test_names_stay_text(tmp_path):
    async with Sat(tmp_path, "me:[b]x[/],easy:[@click=a]🐙\x1b[2J", size=(120, 40)) as table:
        for keys in ((), ("s",)):
            await table.press(*keys)
            screen = await table.text()
            assert "[b]x[/]" in screen
            assert "[@click=a]🐙" in screen
            assert "\x1b" not in screen


@in_a_loop
async def test_no_color(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with Sat(tmp_path, position=at("W B2 Y3", "G2 G3 G4")) as table:
        await table.press("enter", "down")
        assert "▶4  ★ Yellow" in await table.text()
        styles = {s.style for strip in table.app.screen._compositor.render_strips() for s in strip}
        colors = {color for style in styles if style for color in (style.color, style.bgcolor)}
        assert all(color is None or color.is_default for color in colors)


@in_a_loop
async def test_any_keys_in_any_window(tmp_path):
    chance = random.Random(1)
    keys = [*["enter"] * 4, "space", *"dpxucjmsh12", "left", "right", "up", "down", "escape"]
    rules = {"preset": "party", "multi_play": True, "hand_size": 15}
    async with Sat(tmp_path, "me,me,easy,easy", **rules) as table:
        table.app.animation_level = "full"
        for size in ((20, 6), (40, 14), (200, 60), (1, 1), (80, 24)):
            await table.pilot.resize_terminal(*size)
            for _ in range(15):
                await table.press(chance.choice(keys))
                await table.wait(1.1)
        assert table.app.is_running
        records.verify(records.read_record(table.game.host.saved.file.path))
        assert len(table.moves) > 5


@in_a_loop
async def test_not_your_turn_goes_when_the_turn_comes(tmp_path):
    async with Sat(tmp_path, position=at("R1 R2 R3", "R4 R6 R7")) as table:
        await table.press("enter", "enter")
        assert "not your turn" in await table.text()
        await table.wait(2.5)
        assert table.moves[1].startswith("1 play")
        assert "not your turn" not in await table.text()
        assert "Your turn." in await table.text()


@pytest.mark.parametrize("key", ["enter", "space"])
@pytest.mark.parametrize("gaps", [[0.35], [0.6], [0.5, *[0.04] * 25]], ids=["350", "600", "held"])
@in_a_loop
async def test_a_repeated_key_does_not_turn_draw_into_pass(tmp_path, key, gaps):
    async with Sat(tmp_path, position=at("B1 B2", "G2 G3 G4")) as table:
        await table.press("m")
        await table.click("Stop making obvious moves")
        await table.press(key)
        for gap in gaps:
            await table.wait(gap)
            await table.press(key)
        assert table.moves == ["0 draw"]
        await table.wait(SETTLE)
        await table.press(key)
        assert table.moves == ["0 draw", "0 pass"]


@in_a_loop
async def test_a_pass_makes_itself_but_not_behind_a_page(tmp_path):
    async with Sat(tmp_path, position=at("B1 B2", "G2 G3 G4")) as table:
        await table.press("d", "s")
        await table.wait(5)
        assert table.moves == ["0 draw"]
        await table.press("escape")
        await table.wait(2)
        assert table.moves[:2] == ["0 draw", "0 pass"]


@in_a_loop
async def test_a_second_click_does_not_pass_either(tmp_path):
    async with Sat(tmp_path, position=at("B1 B2", "G2 G3 G4")) as table:
        await table.click("Draw")
        await table.click("Pass")
        assert table.moves == ["0 draw"]
        await table.press("p")
        assert table.moves == ["0 draw", "0 pass"]


@in_a_loop
async def test_uno_pressed_early_and_often_waits_for_its_play(tmp_path):
    async with Sat(tmp_path, position=at("RS R7 B2", "G2 G3 G4")) as table:
        await table.press("u", "u", "down", "enter")
        assert "Uno! ✓" in await table.text()
        await table.press("u", "u", "enter", "u")
        assert table.moves == ["0 play RS", "0 play R7 uno"]


@in_a_loop
async def test_a_hint(tmp_path):
    async with Sat(tmp_path, position=at("R7 G1 B2", "G2 G3 G4")) as table:
        await table.press("t")
        assert "Play red 7: " in await table.text()
        assert table.moves == []


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("name", ["Leo", "María del Pilar Ruiz"])
@pytest.mark.parametrize("held", [6, 7, 14, 22])
@in_a_loop
async def test_the_score_sheet_shows_each_card_whole(tmp_path, lang, name, held):
    hand = " ".join(f"{'GB'[n // 18]}{n % 9 + 1}" for n in range(held))
    position = at("R+2", hand, "B7 B8 B9", "Y7")
    async with Sat(tmp_path, f"me,easy:{name},easy,easy", lang=lang, position=position) as table:
        await table.press("enter")
        await table.wait(SETTLE * 2)
        shown = await table.text()
    assert Sentences(lang)("sheet.last_draw", name=name, count=2) in shown
    assert len(re.findall("[♣●★][0-9]|[0-9][♣●★]", shown)) == held + 2 + 4, shown
    assert shown.count("╭───╮") == len(re.findall("│...│", shown)) == shown.count("╯"), shown
