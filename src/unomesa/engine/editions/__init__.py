"""One file for each deck. Add to the end of the list: its order gives the faces their indices."""

from unomesa.engine.cards import Card
from unomesa.engine.editions import classic, flip, modern, no_mercy
from unomesa.engine.editions.base import Edition

EDITIONS: dict[str, Edition] = {
    "classic": classic.Classic(),
    "modern": modern.Modern(),
    "flip": flip.Flip(),
    "no_mercy": no_mercy.NoMercy(),
}

CLASSIC = EDITIONS["classic"]

FACES = tuple({card: None for edition in EDITIONS.values() for card in edition.faces})
"""Every face of every edition, by `Card.index`."""


def new_faces(edition: Edition) -> set[Card]:
    """The faces that the classic deck lacks, which need explaining and pictures of their own."""
    return edition.kinds.keys() - CLASSIC.kinds.keys()
