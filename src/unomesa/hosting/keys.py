"""Tokens and receipts. A command's id is stored only as a digest, and so is a token."""

from __future__ import annotations

import base64
import hashlib
import json
import secrets
from typing import Any

from unomesa.hosting.logs import Receipt

BY_CODE_ALONE = "~"  # begins the token of someone who came without the link's key

_written = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode


def hash_token(token: str) -> str:
    """What the log keeps in place of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class Keys:
    """Derives from a server's random secret, so that every node gives a resend one answer.

    A device needs no secret: what it issues rests on ids that cannot be guessed.
    """

    def __init__(self, secret: bytes = b"") -> None:
        self._secret = secret

    def owner(self, salt: str) -> str:
        """Whoever has it owns the server."""
        return self._text(b"owner", salt, 24)

    def link_key(self, code: str) -> str:
        """Proves that a link was given, and not guessed."""
        return self._text(b"link", code, 6)

    def share_key(self, code: str, share: str | None) -> str:
        """The secret in a shared table's public link."""
        return self._text(b"share", f"{code} {share}", 15)

    def receipt(self, id_: str | None, *content: object) -> Receipt | None:
        """Names a command by its id, and by who sent it and what it said."""
        if id_ is None:
            return None
        said = _written(content).encode(errors="replace")
        return Receipt(self._number(b"id", id_.encode()), self._number(b"content", said))

    def token(self, code: str, id_: str | None) -> str:
        """The token that this command issues: the same one, if it is sent again."""
        return self._text(b"token", f"{code} {id_ or secrets.token_hex()}", 24)

    def seal(self, id_: str, reply: object) -> str:
        """A secret reply, in a form that the log can keep: only the command's id opens it."""
        return self._mask(id_, _written(reply).encode()).hex()

    def unseal(self, id_: str, sealed: str) -> Any:
        """The reply that `seal` was given."""
        return json.loads(self._mask(id_, bytes.fromhex(sealed)))

    def _mask(self, id_: str, data: bytes) -> bytes:
        pad = hashlib.shake_256(self._digest(b"seal", id_.encode(), 32)).digest(len(data))
        return bytes(a ^ b for a, b in zip(data, pad, strict=True))

    def _text(self, purpose: bytes, data: str, size: int) -> str:
        return base64.urlsafe_b64encode(self._digest(purpose, data.encode(), size)).decode()

    def _number(self, purpose: bytes, data: bytes) -> int:
        return int.from_bytes(self._digest(purpose, data, 8), signed=True)

    def _digest(self, purpose: bytes, data: bytes, size: int) -> bytes:
        return hashlib.blake2b(data, digest_size=size, key=self._secret, person=purpose).digest()
