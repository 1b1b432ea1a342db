"""Hypothesis strategies for whole tables."""

from hypothesis import assume
from hypothesis import strategies as st

from harness.soak import allowed
from unomesa import Rules
from unomesa.engine import SWITCHES, BadRules


@st.composite
def tables(draw, **fixed):
    """Any rules that can be dealt, with a number of players from 2 to 20."""
    switches = {name: draw(st.sampled_from(values)) for name, values in SWITCHES.items()}
    rules, players = Rules(**allowed(switches | fixed)), draw(st.integers(2, 20))
    if rules.teams:
        players = max(4, players - players % 2)
    try:
        rules.check_deal(players)
    except BadRules as error:
        assume(error.code == "too_many_cards")
        rules = rules.with_switches(hand_size=error.details["most"])
    return rules, players
