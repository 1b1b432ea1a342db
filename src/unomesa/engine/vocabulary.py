"""Which names the first release knew, since its clients refuse any other.

A name is `switch.NAME`, `switch.NAME.VALUE` for a value that is a word, `refusal.CODE` or
`event.KIND`. Where a function takes `known`, that is the newer names that a client has declared.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from unomesa.engine.errors import Code
from unomesa.engine.events import KINDS
from unomesa.engine.rules import SWITCHES, Rules, Setting, changes_round

_DEFAULTS = Rules()
_FIRST_RELEASE = {
    "switch": """stacking stacking.none stacking.draw2 stacking.same stacking.mixed draw4
        draw4.no_color draw4.last_resort draw4.challenge draw4.free draw4_skips color_first
        draw_at_will draw_until_playable must_play_drawn two_player_reverse_skips last_card_draws
        catch_window catch_window.next_move catch_window.open uno_penalty draw2_points hand_size
        target clockwise seven_zero jump_in deflect multi_play finish_on_number teams scoring
        scoring.winner scoring.lowest scoring.elimination""",
    "refusal": """no_such_seat round_over not_your_turn name_color_first no_color_to_name
        card_not_held no_match color_first draw4_has_color draw4_not_last_resort only_drawn_card
        not_an_answer finish_on_number not_identical wild_needs_color swap_needs_seat no_swap
        one_card_only not_same_number must_play must_answer already_drew draw_before_passing
        must_play_drawn nothing_to_challenge no_uno_to_say nothing_to_catch""",
    "event": """dealt turned_up color_named played drew passed skipped reversed penalty_faced
        challenged said_uno caught hands_swapped hands_passed reshuffled round_ended""",
}
FIRST_RELEASE = frozenset(
    f"{kind}.{name}" for kind, names in _FIRST_RELEASE.items() for name in names.split()
)


@cache
def newer_names() -> frozenset[str]:
    """What this version knows and the first release did not: what its clients declare."""
    names = {f"refusal.{code}" for code in Code if code is not Code.UNKNOWN}
    names |= {f"event.{kind}" for kind in KINDS}
    for switch, values in SWITCHES.items():
        for value in values[:1] if isinstance(values, range) else values:
            names |= _newer(switch, value)
    return frozenset(names - FIRST_RELEASE)


def needed_to_play(rules: Rules) -> frozenset[str]:
    """The newer names that a client must know to play by these rules.

    Whoever knows a switch knows the cards, refusals and events that come with it.
    """
    return frozenset(
        name
        for switch, value in rules.changes_from(_DEFAULTS).items()
        if changes_round(switch)
        for name in _newer(switch, value)
    )


def switches_for(rules: Rules, known: Collection[str] = ()) -> dict[str, Setting]:
    """`rules.to_dict()` without the switches and values that a client does not know."""
    switches = rules.to_dict().items()
    return {name: value for name, value in switches if can_read(name, value, known)}


def can_read(switch: str, value: Setting, known: Collection[str]) -> bool:
    """Whether a client knows this switch, and this value of it."""
    return not _newer(switch, value).difference(known)


def switches_to_store(rules: Rules) -> dict[str, Setting]:
    """`rules.to_dict()` without newer switches at their defaults, so an older version reads it."""
    kept = switches_for(rules) | rules.changes_from(_DEFAULTS)
    return {switch: kept[switch] for switch in SWITCHES if switch in kept}


def _newer(switch: str, value: Setting) -> set[str]:
    words = [f"switch.{switch}.{value}"] if isinstance(value, str) else []
    return {f"switch.{switch}", *words} - FIRST_RELEASE
