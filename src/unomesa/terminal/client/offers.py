"""The commands that a state allows, as things to pick from a menu."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from unomesa import bots, text
from unomesa.engine import PRESETS
from unomesa.engine.setup.dealing import FEWEST_DEALT
from unomesa.hosting.commands import Phrase, Reaction
from unomesa.protocol import State
from unomesa.terminal.sentences import Sentences

# In the menu's order, with what cannot be undone at the end.
_COMMANDS = (
    *("deal", "rematch", "resume", "confirm", "decline", "back", "take_seat", "ask_seat"),
    *("add_bot", "react", "configure", "stand_in", "pause", "seat_code", "last_round"),
    *("head_start", "make_host", "remove", "crown", "end", "leave"),
)
_MAIN = ("deal", "rematch", "resume")  # at most one of them is allowed at a time


class MenuItem(NamedTuple):
    """A line of the menu, and what it sends."""

    label: str
    type: str
    fields: dict[str, Any]
    main: bool = False
    choices: tuple[MenuItem, ...] = ()


def offers(state: State, say: Sentences) -> Iterator[MenuItem]:
    """What this viewer can do at the table, besides moves."""
    names = {p["player"]: text.printable(p["name"]) for p in (*state["seats"], *state["watchers"])}
    me = state["you"] and state["you"]["player"]
    watchers = {one["player"]: one for one in state["watchers"]}
    claimants = {player for player, one in watchers.items() if one["claims"] is not None}
    for command in _COMMANDS:
        allowed = state["can"].get(command)
        # At a demonstration on this computer, the next round comes by itself.
        if not allowed or (command == "deal" and "link" not in state and me in watchers):
            continue
        if command == "head_start":
            yield from _head_starts(state, say)
        elif isinstance(allowed, list):
            for player in allowed:
                key = f"offer.{command}{'.you' if player == me else ''}"
                key += ".claim" if command == "decline" and player in claimants else ""
                if text.has(f"terminal.{key}"):
                    yield MenuItem(say(key, name=names[player]), command, {"player": player})
        elif command == "add_bot":
            for level in (level for level in bots.LEVELS if level != "random"):
                label = say("offer.add_bot", level=say.level(level).lower())
                yield MenuItem(label, command, {"level": level})
        elif command == "configure":
            yield from _settings(state, say)
        elif command == "react":
            yield from _talk(state, say)
        elif command == "ask_seat":
            wanted = me is not None and not watchers[me]["wants_seat"]
            key = "offer.ask_seat" if wanted else "offer.ask_seat.cancel"
            yield MenuItem(say(key, score=state["starting_score"]), command, {"wanted": wanted})
        else:
            key = "next_round" if command == "deal" and state["round"] else command
            key = "again" if command == "rematch" and "link" not in state else key
            key = "leave.watching" if command == "leave" and me in watchers else key
            yield MenuItem(say(f"offer.{key}"), command, {}, command in _MAIN)


def _head_starts(state: State, say: Sentences) -> Iterator[MenuItem]:
    dealt = int(state["rules"]["hand_size"])
    for one in (one for one in state["seats"] if not one["bot"]):
        name, player = text.printable(one["name"]), one["player"]
        choices = tuple(
            MenuItem(
                say("offer.head_start.cards", name=name, cards=dealt - cards),
                "head_start",
                {"player": player, "cards": cards},
            )
            for cards in range(dealt - FEWEST_DEALT + 1)
        )
        yield MenuItem(say("offer.head_start", name=name), "head_start", {}, choices=choices)


def _talk(state: State, say: Sentences) -> Iterator[MenuItem]:
    people = [one for one in state["seats"] if not one["bot"]]
    if "link" not in state or len(people) + len(state["watchers"]) < 2:
        return
    keys = {name: f"server.phrase.{name}" for name in get_args(Phrase)}
    keys |= {name: f"table.reaction.{name}" for name in get_args(Reaction)}
    said = (MenuItem(text.say(say.lang, keys[name]), "react", {"reaction": name}) for name in keys)
    yield MenuItem(say("offer.react"), "react", {}, choices=tuple(said))


def _settings(state: State, say: Sentences) -> Iterator[MenuItem]:
    for preset, rules in PRESETS.items():
        if state["status"] == "lobby" and rules.to_dict() != state["rules"]:
            label = say("offer.configure", rules=text.rules_title(rules, say.lang))
            yield MenuItem(label, "configure", {"rules": {"preset": preset}})
    key, code = "offer.unlock" if state["locked"] else "offer.lock", state["watch_code"] or ""
    label = say(key, code=text.printable(code))
    yield MenuItem(label, "configure", {"locked": not state["locked"]})
