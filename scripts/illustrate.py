"""Makes the pictures of README.es.md's first steps: `python -m scripts.illustrate`.

The systems' questions are our own sketches, and the game's pages are screenshots.
"""

from __future__ import annotations

import tempfile
from html import escape
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, system_browser
from tests.support.server import Server
from unomesa.protocol.page import WEB
from unomesa.text import say

FOLDER = Path(__file__).parents[1] / "docs/images/empezar"
WIDTH, HEIGHT, GAP = 330, 190, 20


class Sketch(NamedTuple):
    """A window. The line or button that starts with `*` is the one to press."""

    caption: str
    title: str
    lines: tuple[str, ...]
    buttons: tuple[str, ...] = ()


SKETCHES = {
    "carpeta": (
        Sketch(
            "Windows: clic derecho en el ZIP", "unomesa.zip", ("Abrir", "*Extraer todo…", "Copiar")
        ),
        Sketch(
            "Doble clic en el tuyo",
            "unomesa",
            ("README.es.md", "*UNO-Mac.command", "*UNO-Windows.bat"),
        ),
    ),
    "aviso-windows": (
        Sketch(
            "Windows, primero",
            "Windows protegió su PC",
            ("No conoce esta aplicación.", "*Más información"),
            ("No ejecutar",),
        ),
        Sketch(
            "Windows, después",
            "Windows protegió su PC",
            ("UNO-Windows.bat", "Editor desconocido"),
            ("*Ejecutar de todas formas",),
        ),
    ),
    "aviso-mac": (
        Sketch(
            "Mac, primero",
            "No se ha abierto",
            ("Apple no ha podido verificar", "UNO-Mac.command."),
            ("Papelera", "*Aceptar"),
        ),
        Sketch(
            "Mac, en Ajustes del Sistema",
            "Privacidad y seguridad",
            ("Se ha bloqueado", "UNO-Mac.command."),
            ("*Abrir igualmente",),
        ),
    ),
    "cortafuegos": (
        Sketch(
            "Windows",
            "Seguridad de Windows",
            ("¿Dejar que Python use la red?", "☑ Redes privadas"),
            ("*Permitir", "Cancelar"),
        ),
        Sketch(
            "Mac", "Python", ("¿Aceptar conexiones", "de red entrantes?"), ("Denegar", "*Permitir")
        ),
    ),
}


def label(words: str, x: float, y: float, width: float, *, button: bool) -> str:
    """A line of a window, or a button."""
    fill = "#ffc845" if words.startswith("*") else "#dde3e8" if button else "none"
    place = f'x="{x + width / 2}" text-anchor="middle"' if button else f'x="{x + 10}"'
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="30" rx="8" fill="{fill}"/>'
        f'<text {place} y="{y + 21}">{escape(words.lstrip("*"))}</text>'
    )


def window(sketch: Sketch) -> str:
    """One sketch, with its caption above it."""
    parts = [
        f'<text y="16" fill="#fff" font-weight="bold">{escape(sketch.caption)}</text>',
        f'<rect y="28" width="{WIDTH}" height="{HEIGHT - 28}" rx="10" fill="#f6f8fa"/>',
        f'<text x="20" y="55" font-weight="bold">{escape(sketch.title)}</text>',
        f'<path d="M0 67h{WIDTH}" stroke="#c5ced6"/>',
    ]
    for row, line in enumerate(sketch.lines):
        parts.append(label(line, 10, 75 + 34 * row, WIDTH - 20, button=False))
    for place, words in enumerate(sketch.buttons):
        width = (WIDTH - 10) / len(sketch.buttons)
        parts.append(label(words, 10 + place * width, HEIGHT - 40, width - 10, button=True))
    return "".join(parts)


def drawing(sketches: tuple[Sketch, ...]) -> str:
    """Sketches side by side, as SVG."""
    size = f'width="{len(sketches) * (WIDTH + GAP) + GAP}" height="{HEIGHT + 2 * GAP}"'
    windows = "\n".join(
        f'<g transform="translate({GAP + place * (WIDTH + GAP)} {GAP})">{window(sketch)}</g>'
        for place, sketch in enumerate(sketches)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="16">\n'
        f'<rect {size} rx="14" fill="#123c36"/>\n{windows}\n</svg>\n'
    )


def screenshots() -> None:
    """The first page, and the first hand, on a laptop."""
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), pace=0) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=system_browser(), args=FLAGS)
        page = browser.new_page(
            viewport={"width": 900, "height": 600}, locale="es", reduced_motion="reduce"
        )
        page.goto(server.url)
        play = page.get_by_role("button", name=say("es", "pages.home.play"))
        play.wait_for()
        page.screenshot(path=FOLDER / "portada.jpg", quality=70, animations="disabled")
        play.click()
        page.locator(".your-turn .held button").first.wait_for()
        page.screenshot(path=FOLDER / "primera-carta.jpg", quality=70, animations="disabled")


def home_screen_icon() -> None:
    """Phones want a square PNG, and may cut it to a circle of 80% of its width."""
    svg = (WEB / "icon.svg").read_text(encoding="utf-8").replace("<svg", '<svg width="424"')
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_browser(), args=FLAGS)
        page = browser.new_page(viewport={"width": 512, "height": 512})
        page.set_content(f'<body style="margin: 44px; background: #12705c">{svg}')
        page.screenshot(path=WEB / "site/icon.png")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, sketches in SKETCHES.items():
        (FOLDER / f"{name}.svg").write_text(drawing(sketches), encoding="utf-8")
    screenshots()
    home_screen_icon()
