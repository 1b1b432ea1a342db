"""Faces are numbers here; the page draws them. People have animals, and bots have robots."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

FACES = 24  # of each sort
COLORS = 10

Look = tuple[int, int]  # a face, and its colour


def is_free(look: Look, taken: Collection[Look]) -> bool:
    """Two share a face only once every face is taken, and never in the same colour."""
    faces = {face for face, _ in taken}
    return look[0] not in faces if len(faces) < FACES else look not in taken


def first_look(name: str, taken: Collection[Look], colors: Collection[int]) -> Look:
    """The free face nearest to the one that this name suggests, in the least used colour."""
    start, used = sum(map(ord, name)), Counter(colors)
    looks = [
        ((start + step) % FACES, color)
        for color in sorted(range(COLORS), key=used.__getitem__)
        for step in range(FACES)
    ]
    return next((look for look in looks if is_free(look, taken)), looks[0])
