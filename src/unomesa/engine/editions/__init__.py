"""One file for each deck. Add to the end of the list: its order gives the faces their indices."""

from unomesa.engine.editions import classic

EDITIONS = {
    "classic": classic.Classic(),
}

CLASSIC = EDITIONS["classic"]

FACES = tuple({card: None for edition in EDITIONS.values() for card in edition.faces})
"""Every face of every edition, by `Card.index`."""
