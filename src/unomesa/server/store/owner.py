"""The secret of the server's owner, which derives from two values in the database."""

from __future__ import annotations

import secrets

from unomesa.hosting.keys import Keys
from unomesa.server.store.base import Store


def owner_secret(store: Store) -> str:
    """Read each time, since `uno owner --rotate` changes it under a running server."""
    return Keys(store.secret).owner(store.setting("owner") or "")


def rotate_owner_secret(store: Store) -> None:
    """Nothing else derives from what this changes, so seats and links stay good."""
    store.keep("owner", secrets.token_hex(32))
