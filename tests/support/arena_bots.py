"""Bots as their authors might write them, for the arena to load by name."""

import os
import random
import sys
import threading

from unomesa import Move, Verb, bots


class Chatty:
    """Uses the global generator, and prints."""

    def choose(self, view):
        print("thinking")
        return random.choice(view.legal_moves).saying_uno()


class Seeded:
    def __init__(self, seed):
        self.choose = bots.create("random", seed).choose

    def choose(self, view): ...


class Forgetful:
    """Never says "Uno", and does nothing off turn."""

    def choose(self, view):
        moves = [move for move in view.legal_moves if move.is_turn_move]
        return moves[0] if view.seat == view.turn else None


class Watchful:
    """Takes every chance to catch or jump in."""

    def choose(self, view):
        catches = [move for move in view.legal_moves if move.verb is Verb.CATCH]
        return (catches or view.legal_moves)[0].saying_uno()


class _Fragile:
    """Plays properly until it holds thirteen cards, which takes a few games."""

    def choose(self, view):
        return self.fail() if len(view.hand) >= 13 else view.legal_moves[0].saying_uno()


class Raises(_Fragile):
    def fail(self):
        raise KeyError("unlucky")


class Exits(_Fragile):
    def fail(self):
        sys.exit(0)


class Cheats(_Fragile):
    def fail(self):
        return Move.parse("challenge")


class Silent(_Fragile):
    def fail(self):
        return None


class Wordy(_Fragile):
    def fail(self):
        return "draw"


class Crashes(_Fragile):
    """Takes its process with it: for worker processes only."""

    def fail(self):
        os._exit(3)


class Loops(_Fragile):
    """For a time limit only."""

    def fail(self):
        threading.Event().wait()


class Stillborn(_Fragile):
    def __init__(self):
        raise OSError("no weights")


class Needy(_Fragile):
    def __init__(self, weights):
        self.weights = weights
