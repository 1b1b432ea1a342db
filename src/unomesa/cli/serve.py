"""`uno serve`, which is also what a bare `uno` does."""

from __future__ import annotations

import ipaddress
import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from unomesa.cli.common import LangOption, data_folder, explained, language
from unomesa.engine.errors import quoted
from unomesa.text import UserError

if TYPE_CHECKING:
    from unomesa.server.store import Store

_PATH = re.compile(r"([\w~%-][\w.~%-]{0,60}(/|$)){0,8}", re.ASCII)


def _option(name: str, metavar: str, **checks: Any) -> Any:
    """Each can also come from the environment: --public-url is UNO_PUBLIC_URL."""
    variable = f"UNO_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", metavar=metavar, envvar=variable, **checks)


def _a_number(value: float | None) -> float | None:
    if value is not None and math.isnan(value):  # which passes every range check
        raise typer.BadParameter("nan is not a number.")
    return value


def _amount(name: str, metavar: str, least: float, most: float) -> Any:
    return _option(name, metavar, min=least, max=most, callback=_a_number)


DbOption = Annotated[str | None, _option("db", "PATH|URL")]


def serve(
    host: Annotated[str, _option("host", "ADDRESS")] = "0.0.0.0",
    port: Annotated[int | None, _option("port", "N", min=0, max=65535)] = None,
    db: DbOption = None,
    no_browser: Annotated[bool, _option("no-browser", "")] = False,
    public_url: Annotated[str | None, _option("public-url", "URL")] = None,
    trusted_proxies: Annotated[str, _option("trusted-proxies", "LIST")] = "127.0.0.1,::1",
    grace: Annotated[float, _amount("grace", "SECONDS", 0, 86_400)] = 60,
    pace: Annotated[float, _amount("pace", "FACTOR", 0, 10)] = 1,
    keep_days: Annotated[float | None, _amount("keep-days", "DAYS", 1, 36_500)] = None,
    max_tables: Annotated[int, _option("max-tables", "N", min=1)] = 100_000,
    lang: LangOption = None,
    share: Annotated[bool, _option("share", "")] = False,
) -> None:
    """Start the table server, for phones, TVs and browsers."""
    from unomesa.server.runtime.settings import Settings
    from unomesa.server.startup.launch import launch

    with explained(lang := language(lang)):
        settings = Settings(
            host=host.strip().strip("[]") or "0.0.0.0",
            port=port,
            public_url=_public_url(public_url) if public_url else None,
            trusted_proxies=_proxies(trusted_proxies),
            grace=grace,
            pace=pace,
            keep_days=keep_days,
            max_tables=max_tables,
            share=share,
        )
    with opened(db, lang, create=True) as store:
        launch(store, settings, lang, browser=not no_browser)


def database(db: str | None) -> str:
    """What `--db` named, or the usual file."""
    return db or str(data_folder() / "tables.db")


@contextmanager
def opened(db: str | None, lang: str, *, create: bool = False) -> Iterator[Store]:
    """That database, with any failure of it told in one line."""
    from unomesa.server.store import Conflict, Damaged, StoreDown, open_store

    with explained(lang), closing(open_store(database(db), create=create)) as store:
        try:
            yield store
        except (StoreDown, Damaged, Conflict) as error:
            raise UserError("db_failed", reason=str(error)) from None


def _public_url(url: str) -> str:
    from unomesa.server.http.network import HOST, without_usual_port

    scheme, _, rest = url.strip().rstrip("/").partition("://")
    scheme, (host, slash, path) = scheme.lower(), rest.partition("/")
    if scheme not in ("http", "https") or not HOST.fullmatch(host) or not _PATH.fullmatch(path):
        raise UserError("bad_public_url", value=quoted(url))
    return f"{scheme}://{without_usual_port(scheme, host)}{slash}{path}"


def _proxies(listed: str) -> str:
    """uvicorn would take a misspelt address for a name, and silently trust no one."""
    if listed.strip() == "*":
        return "*"
    try:
        names = listed.replace(",", " ").split()
        return ",".join(str(ipaddress.ip_network(name, strict=False)) for name in names)
    except ValueError:
        raise UserError("bad_proxy", value=quoted(listed)) from None
