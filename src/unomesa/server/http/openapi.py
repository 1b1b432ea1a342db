"""The OpenAPI document: `hosting`'s shapes, and the socket's messages."""

from copy import deepcopy
from typing import Any, Literal, NotRequired

from fastapi import FastAPI
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from unomesa.hosting.commands import ANY_COMMAND, HELLO
from unomesa.hosting.routes.base import FILE, Route
from unomesa.hosting.shapes import BY_TYPE, fields, one_of, text
from unomesa.protocol import league, replies, state
from unomesa.protocol.state import Problem, State

REPLIES = vars(league) | vars(replies) | vars(state)  # by the names that routes give them
_SCHEMAS = "#/components/schemas/"


class Pong(TypedDict):
    """Answers a ping."""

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


_CLIENT_MESSAGES = [
    HELLO,
    fields("ChangeLanguage", type=one_of("lang"), lang=text(400)),
    fields("Ping", type=one_of("ping")),
    ANY_COMMAND,
]
_named: dict[str, Any] = {}


def described(route: Route) -> dict[str, Any]:
    """What a route takes."""
    parameters = [
        {"name": name, "in": "query", "required": "default" not in shape, "schema": shape}
        for name, shape in route.query.items()
    ]
    if "{code}" in route.path:
        code = {"name": "code", "in": "path", "required": True, "schema": {"type": "string"}}
        parameters.append(code)
    if route.body is None:
        return {"parameters": parameters}
    media = "application/octet-stream" if route.body is FILE else "application/json"
    body = {"required": True, "content": {media: {"schema": _referred(route.body)}}}
    return {"parameters": parameters, "requestBody": body}


def _referred(shape: Any) -> Any:
    """Each part that has a title goes among the components."""
    if isinstance(shape, list):
        return [_referred(item) for item in shape]
    if not isinstance(shape, dict):
        return shape
    schema = {key: _referred(value) for key, value in shape.items() if key != BY_TYPE}
    if not isinstance(title := shape.get("title"), str):
        return schema
    _named[title] = schema
    return {"$ref": _SCHEMAS + title}


class DescribedApp(FastAPI):
    """OpenAPI has no place for a socket, so its messages are among the components alone."""

    def openapi(self) -> dict[str, Any]:
        """The routes' document, and the messages."""
        document = super().openapi()
        _referred({"title": "ClientMessage", "oneOf": _CLIENT_MESSAGES})
        adapter: TypeAdapter[Any] = TypeAdapter(NewState | Ack | Refusal | Pong)
        sent = adapter.json_schema(ref_template=_SCHEMAS + "{model}")
        schemas = sent.pop("$defs") | document["components"]["schemas"] | deepcopy(_named)
        schemas["ServerMessage"] = sent | {"title": "ServerMessage"}
        document["components"]["schemas"] = schemas
        return document
