"""The one table of routes. A server hands them to HTTP, and the site to its page."""

from __future__ import annotations

from unomesa.coaching.guide import MOST_MOVES
from unomesa.coaching.puzzles import MOST_CARDS
from unomesa.engine.moves import MAX_MOVE_LENGTH
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.hosting.commands import (
    ANY_COMMAND,
    COMMANDS,
    DAY,
    HAND,
    ID,
    NAME,
    NUMBER,
    SWITCHES,
    WORD,
)
from unomesa.hosting.limits import MESSAGE_BYTES
from unomesa.hosting.routes import files, league, past, play, rules
from unomesa.hosting.routes.base import FILE, Route
from unomesa.hosting.shapes import FLAG, Shape, fields, list_of, number, one_of, optional, text

_COLOR, _SIDE = one_of("R", "G", "B", "Y"), one_of("light", "dark")
_NEW_TABLE = fields(
    "NewTable",
    name=NAME,
    id=optional(ID),
    rules=optional(SWITCHES),
    bots=optional(list_of(WORD, MAX_PLAYERS - 1)),
    alone=optional(FLAG, False),
)
_JOIN = fields("Join", name=NAME, id=optional(ID))
_CLAIM = fields("Claim", seat_code=optional(text(40)), player=optional(NUMBER), id=optional(ID))
_RULES = fields(
    "RulesQuery",
    rules=optional(SWITCHES),
    toml=optional(text(MESSAGE_BYTES)),
    name=optional(NAME),
    players=optional(NUMBER),
)
_ARGUMENT = fields(
    "Argument",
    rules=optional(SWITCHES),
    players=optional(number(2, MAX_PLAYERS), 4),
    top=WORD,
    color=optional(_COLOR),
    side=optional(_SIDE, "light"),
    penalty=optional(number(0, 99)),
    cards=list_of(WORD, 16, least=1),
    others=optional(list_of(WORD, 40), []),
    when=optional(one_of("turn", "drawn", "off_turn"), "turn"),
    last=optional(FLAG, False),
)
_RECOVER = fields("Recover", player=optional(NUMBER))
_PUZZLE = fields(
    "Puzzle",
    rules=SWITCHES,
    hand=list_of(WORD, MOST_CARDS, least=1),
    top=WORD,
    color=_COLOR,
    others=list_of(number(0, 200), MAX_PLAYERS - 1, least=1),
    penalty=optional(number(0, 200)),
    penalty_rank=optional(WORD),
    side=optional(_SIDE),
)
_LESSON = fields(
    "Lesson",
    moves=optional(list_of(text(MAX_MOVE_LENGTH), MOST_MOVES), []),
    puzzle=optional(_PUZZLE),
)

_NTH = optional(number(1, 2**31 - 1))
_ROUND, _SEAT = {"round": _NTH}, {"seat": number(0, MAX_PLAYERS - 1)}
_PLAYED = {"match": _NTH, **_ROUND}
_ZONE = {"time_zone": optional(text(64)), "utc_offset": optional(number(-1439, 1439), 0)}
_LEAGUE = _ZONE | {
    "period": optional(text(7, pattern="^([0-9]{4}(-[0-9]{2})?)?$"), ""),
    "before": _NTH,
}
_IMPORT = _ZONE | {"preview": optional(FLAG, False), "dates": optional(one_of("dmy", "mdy"))}
_MATCH = {"match": number(1, 2**31 - 1)}
_CORRECTION = fields(
    "Correction", **_MATCH, round=NUMBER, winner=NUMBER, hands=list_of(HAND, MAX_PLAYERS)
)


def _without_type(command: str) -> Shape:
    """The route says which command it is."""
    own = COMMANDS[command]["properties"] | {"type": optional(one_of(command), command)}
    return fields(command.title(), **own)


ROUTES = (
    Route("POST", "/tables", play.open_table, "Ticket", _NEW_TABLE),
    Route("POST", "/tables/{code}/seats", play.join, "Ticket", _JOIN),
    Route("POST", "/tables/{code}/claim", play.claim, "Ticket", _CLAIM),
    Route("GET", "/tables/{code}", play.state, "State", query={"after": optional(NUMBER)}),
    Route("POST", "/tables/{code}/deal", play.deal, "State", _without_type("deal")),
    Route("POST", "/tables/{code}/moves", play.move, "State", _without_type("move")),
    Route("POST", "/tables/{code}/commands", play.command, "State", ANY_COMMAND),
    Route("GET", "/tables/{code}/hint", play.hint, "Hint"),
    Route("GET", "/tables/{code}/moves", play.round_moves, "RoundMoves"),
    Route("GET", "/tables/{code}/record", past.record, query={"match": optional(NUMBER)}),
    Route("GET", "/tables/{code}/replay", past.replay, "Replay", query=_PLAYED),
    Route("GET", "/tables/{code}/review", past.review, "Review", query=_SEAT | _PLAYED),
    Route("GET", "/tables/{code}/shuffles", past.shuffles, "OpenedShuffles", query=_PLAYED),
    Route("GET", "/tables/{code}/standings", league.standings, "Standings", query=_ZONE),
    Route("GET", "/tables/{code}/standings.csv", league.standings_csv, query=_ZONE),
    Route("GET", "/tables/{code}/league", league.league, "League", query=_LEAGUE),
    Route("GET", "/tables/{code}/progress", league.progress, "Progress", query={"day": DAY}),
    Route("POST", "/tables/{code}/league/import", league.import_sheet, "Imported", FILE, _IMPORT),
    Route("GET", "/tables/{code}/league/pad", league.past_pad, "PastPad", query=_MATCH),
    Route("POST", "/tables/{code}/league/pad", league.correct, "PastPad", _CORRECTION),
    Route("GET", "/tables/{code}/export", files.export),
    Route("POST", "/tables/{code}/delete", past.delete),
    Route("POST", "/records/replay", past.replay_file, "Replay", FILE, _ROUND),
    Route("POST", "/records/review", past.review_file, "Review", FILE, _SEAT | _ROUND),
    Route("GET", "/tables/{code}/rules", rules.in_force, "RuleSet"),
    Route("POST", "/rules", rules.explain, "RuleSet", _RULES),
    Route("POST", "/rulings", rules.settle_argument, "Verdict", _ARGUMENT),
    Route("POST", "/guide", rules.guided_round, body=_LESSON),
)
# For whoever's device it is. A server has its own way to each, behind the owner's secret.
OWNERS = (
    Route("POST", "/owner/import", files.open_file, body=FILE),
    Route("POST", "/owner/tables/{code}/recover", files.recover, body=_RECOVER),
)
_BY_ADDRESS = {(route.method, route.path): route for route in (*ROUTES, *OWNERS)}


def find(method: str, path: str, *, owner: bool = False) -> tuple[Route | None, str | None]:
    """The route at a path, and the table's code in it, where no web framework looks for them."""
    before, tables, after = path.partition("/tables/")
    code, slash, rest = after.partition("/")
    route = _BY_ADDRESS.get((method, f"{before}/tables/{{code}}{slash}{rest}" if tables else path))
    return None if route in OWNERS and not owner else route, code if tables else None
