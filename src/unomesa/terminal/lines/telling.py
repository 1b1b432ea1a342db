"""The table in sentences."""

from __future__ import annotations

from unomesa import text
from unomesa.engine import View
from unomesa.terminal.scene import Scene
from unomesa.terminal.sentences import Sentences


def seats(say: Sentences, scene: Scene) -> str:
    """Who is at the table, in the order of their seats."""
    players = (say.player(scene, seat) for seat in range(len(scene.players)))
    return say("lines.players", players=say.listed(players))


def table(say: Sentences, scene: Scene) -> list[str]:
    """The top card, the others in playing order with their counts, and the hand on show."""
    view = scene.view
    if view is None or scene.status != "playing":
        return [seats(say, scene)]
    lines = [say(f"lines.side.{view.side}")] if view.side else []
    lines += [_top(say, view), _others(say, scene, view)]
    if left := view.finished + view.knocked_out:
        named = (f"{scene.names[seat]} ({say.absence(view, seat)})" for seat in left)
        lines.append(say("lines.left", players=say.listed(named)))
    if view.hand:
        lines.append(say("lines.hand", count=len(view.hand), cards=say.cards(view.hand)))
    return lines


def backs(say: Sentences, scene: Scene) -> list[str]:
    """The other faces on show, if the cards have two."""
    return say.backs(scene, scene.view) if scene.view and scene.status == "playing" else []


def cards_explained(say: Sentences, scene: Scene) -> list[str]:
    """What the top card does, and each kind of card in the hand on show."""
    if scene.view is None:
        return say.new_cards(scene.rules)
    kinds = {
        text.card_help(c, scene.rules, say.lang): c for c in (scene.view.top, *scene.view.hand)
    }
    return [say.help(card, scene.rules) for card in kinds.values()]


def _top(say: Sentences, view: View) -> str:
    if view.top.is_wild and view.color:
        return say("lines.top.wild", card=say.card(view.top), color=say.color(view.color))
    return say("lines.top", card=say.card(view.top))


def _others(say: Sentences, scene: Scene, view: View) -> str:
    assert view.turn is not None
    order = [view.turn]
    while (seat := view.next_seat(order[-1])) != view.turn:
        order.append(seat)
    counts = (say.holding(scene, view, seat) for seat in order if seat != view.seat)
    return say("lines.others", counts=", ".join(counts))


def rules(say: Sentences, scene: Scene) -> list[str]:
    """The rules page."""
    page = text.rules_page(scene.rules, say.lang)
    lines = [f"{text.rules_title(scene.rules, say.lang, scene.preset)}. {page['summary']}"]
    for section in page["sections"]:
        lines.append(f"{section['title']}: {section['text']}")
        for ruling in section["rulings"]:
            box = ruling["box"] and text.say(say.lang, "rules.in_box", text=ruling["box"])
            lines.append(f"- {ruling['text']} ({box})" if box else f"- {ruling['text']}")
    return lines
