"""The match also ends after so many rounds. `Match` ends it, as it does a called last round."""

from unomesa.engine.house_rules.base import HouseRule


class Rounds(HouseRule):
    values = range(51)
    changes_round = False
