"""The application, with the socket's messages added to its OpenAPI document."""

from typing import Any, Literal, NotRequired

from fastapi import FastAPI
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from unomesa.protocol.commands import Command
from unomesa.protocol.state import Problem, State
from unomesa.server.http.socket import Hello


class ChangeLanguage(TypedDict):
    """Asks for sentences in another language."""

    type: Literal["lang"]
    lang: str


class Ping(TypedDict):
    """Asks whether the connection is alive."""

    type: Literal["ping"]


class Pong(TypedDict):
    """Says that it is."""

    type: Literal["pong"]


class NewState(TypedDict):
    """Follows a hello, and every change."""

    type: Literal["state"]
    state: State


class Ack(TypedDict):
    """A command is stored."""

    type: Literal["ack"]
    id: str
    seq: int
    reply: NotRequired[dict[str, Any]]


class Refusal(Problem):
    """A command has changed nothing."""

    type: Literal["refused"]
    id: str | None


_MESSAGES: dict[str, Any] = {
    "Command": Command,
    "ClientMessage": Hello | ChangeLanguage | Ping | Command,
    "ServerMessage": NewState | Ack | Refusal | Pong,
}


class DescribedApp(FastAPI):
    """OpenAPI has no place for a socket, so its messages are among the components alone."""

    def openapi(self) -> dict[str, Any]:
        """The routes' document, and the messages."""
        document = super().openapi()
        schemas = document["components"]["schemas"]
        for name, message in _MESSAGES.items():
            schema = TypeAdapter(message).json_schema(ref_template="#/components/schemas/{model}")
            schemas |= schema.pop("$defs") | schemas | {name: schema | {"title": name}}
        return document
