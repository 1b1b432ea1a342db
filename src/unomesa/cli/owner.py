"""`uno owner`: the link of whoever owns the server."""

from __future__ import annotations

from typing import Annotated

import typer

from unomesa.cli.common import LangOption, language
from unomesa.cli.serve import DbOption, opened


def owner(
    db: DbOption = None,
    rotate: Annotated[bool, typer.Option("--rotate")] = False,
    lang: LangOption = None,
) -> None:
    """Print the owner's link, which can give back any seat and delete any table."""
    from unomesa.server.startup import launch
    from unomesa.server.store.owner import rotate_owner_secret

    with opened(db, language(lang)) as store:
        if rotate:
            rotate_owner_secret(store)
        print(launch.owners_link(store))
