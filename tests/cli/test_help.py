"""`--help`, and mistakes in a command line, in each language."""

import pytest
import typer

from unomesa import cli, text


def commands(command=None, path=()):
    command = command or typer.main.get_command(cli.app)
    yield path
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_command_has_help_in_every_language(path, capsys):
    for lang in text.LANGUAGES:
        assert cli.run([*path, "--help", "--lang", lang]) == 0
        shown = " ".join(capsys.readouterr().out.split())
        assert shown.startswith(f"{text.say(lang, 'help.usage')}: {' '.join(['uno', *path])} ")
        assert f" {text.say(lang, 'help.heading.option')}: " in shown  # French says "Options" too
        english = ("Show this", "default", "env var", "required", " the ")
        assert any(word in shown for word in english) == lang.startswith("en"), shown


def test_help_follows_the_locale(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "es_ES")
    assert cli.run(["play", "-h"]) == 0
    assert "Juega una partida en la terminal." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play --seed x", "el valor de --seed falta o no vale: mira uno play --help"),
        ("join", "el valor de LINK falta o no vale: mira uno join --help"),
        ("play --sead 1", "la opción --sead no existe o está mal usada: mira uno play --help"),
        ("jugar", "falta la orden, no existe o le sobra algo: mira uno --help"),
    ],
)
def test_a_mistake_is_told_in_spanish(line, said, capsys):
    assert cli.run([*line.split(), "--lang=es"]) == 2
    assert capsys.readouterr().err == f"uno: {said}\n"
