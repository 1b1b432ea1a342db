"""Information-set Monte Carlo tree search: uno arena --seats examples/ismcts.py:Ismcts,normal

Each pass imagines the hidden cards, walks down the tree by the moves that are legal in that world,
adds a node, and has the kernel play the round out from there. It needs the `ai` extra to be quick.
"""

import math
import random
from collections import defaultdict
from dataclasses import dataclass, field

from unomesa import Move, Round, View, bots

WORLDS, PASSES, PLAYOUTS = 40, 4, 16  # for a choice; in each world; from each new node
EXPLORATION = 0.3


@dataclass
class Node:
    """A move, after the moves above it. `wins` are those of the seat that made it."""

    wins: float = 0
    visits: int = 0
    offered: int = 0  # passes in which it was legal
    children: defaultdict[Move, "Node"] = field(default_factory=lambda: defaultdict(Node))

    def promise(self) -> float:
        """The upper confidence bound. A move that has never been tried comes first."""
        if not self.visits:
            return math.inf
        doubt = math.sqrt(math.log(self.offered) / self.visits)
        return self.wins / self.visits + EXPLORATION * doubt


class Ismcts:
    """It always says "Uno", and never acts off turn."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(seed)

    def choose(self, view: View) -> Move | None:
        """The move that the search came back to most."""
        if view.seat != view.turn:
            return None
        moves, root = [move for move in view.legal_moves if move.is_turn_move], Node()
        for _ in range(WORLDS * (len(moves) > 1)):
            world, luck = bots.sample(view, self.random), self.random.getrandbits(32)
            for _ in range(PASSES):
                search(root, world.clone(), luck)
        return max(moves, key=lambda move: root.children[move].visits).saying_uno()


def search(node: Node, round_: Round, luck: int) -> None:
    """One pass. Passes in one world share their luck, which makes them easier to compare."""
    path = []
    while (seat := round_.turn) is not None:
        moves = [move for move in round_.legal_moves(seat) if move.is_turn_move]
        for move in moves:
            node.children[move].offered += 1
        move, node = max(((m, node.children[m]) for m in moves), key=lambda m: m[1].promise())
        round_.apply(seat, move.saying_uno())
        path.append((seat, node))
        if not node.visits:
            break
    (shares,) = bots.playouts([round_], PLAYOUTS, "normal", luck)
    for seat, node in path:
        node.wins += shares[seat]
        node.visits += 1
