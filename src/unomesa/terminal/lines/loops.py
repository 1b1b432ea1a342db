"""The line mode's two rhythms: a local match waits for its players, and a server's does not."""

from __future__ import annotations

import threading
import time
from queue import Empty, Queue

from unomesa.terminal.client import Client
from unomesa.terminal.host import RoomHost
from unomesa.terminal.lines.console import Console
from unomesa.terminal.lines.dialogue import Dialogue
from unomesa.terminal.sentences import Sentences

_POLL_SECONDS = 0.03


def play_here(game: Client, say: Sentences, console: Console) -> None:
    """Until the match or the input ends. The host's clock must be one that only skips."""
    host = game.host
    assert isinstance(host, RoomHost)
    dialogue, lines, line = Dialogue(game, say, console, pauses=True), console.lines(), None
    while not dialogue.quitting:
        dialogue.catch_up()
        if dialogue.scene.status == "finished":
            return
        if dialogue.question is None:
            host.skip_ahead()
            continue
        # A script types every move itself, and a shared screen is cleared after each.
        if dialogue.scene.forced and console.interactive and not dialogue.scene.shared:
            game.make_forced_move(at_once=True)
            continue
        dialogue.ask()
        if (line := next(lines, None) if line is None else line) is None:
            break
        host.take_a_moment()
        line = None if dialogue.answer(line) else line
    dialogue.leave()


def play_live(game: Client, say: Sentences, console: Console) -> None:
    """News is told as it arrives, also while a prompt waits."""
    dialogue, lines = Dialogue(game, say, console, pauses=False), _read_in_background(console)
    asked, line = None, None
    while not dialogue.quitting:
        if console.interactive:
            game.make_forced_move()
        told = dialogue.catch_up()
        if dialogue.scene.status == "finished" and not console.interactive:
            if not dialogue.scene.checking:
                return
            time.sleep(_POLL_SECONDS)
            continue
        answers_itself = console.interactive and dialogue.scene.forced
        if (question := dialogue.question) and (told or question != asked) and not answers_itself:
            dialogue.ask()
        asked = question
        # Each line waits for the one before it, and a line typed ahead waits for a question.
        busy = dialogue.scene.sending and not (console.interactive and dialogue.scene.warning)
        if busy or (line is not None and question is None):
            time.sleep(_POLL_SECONDS)
            continue
        try:
            line = lines.get(timeout=_POLL_SECONDS) if line is None else line
        except Empty:
            continue
        if line is None:
            return
        line, asked = None if dialogue.answer(line) else line, None


def _read_in_background(console: Console) -> Queue[str | None]:
    """The input's lines, and None at its end."""
    lines: Queue[str | None] = Queue(maxsize=1)

    def read() -> None:
        for line in console.lines():
            lines.put(line)
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    return lines
