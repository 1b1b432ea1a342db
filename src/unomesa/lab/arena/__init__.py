"""Bots against bots: `uno arena`, and `run` from Python. docs/laboratory.md describes both."""

from unomesa.lab.arena.ratings import RoundRobin
from unomesa.lab.arena.referee import BotFailed
from unomesa.lab.arena.results import Result
from unomesa.lab.arena.running import round_robin, run

__all__ = ["BotFailed", "Result", "RoundRobin", "round_robin", "run"]
