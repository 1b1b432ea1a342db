"""The terminal does what the page does, in the cases that they share."""

from tests.support import client_cases
from tests.support.terminal import Watch, local_game
from unomesa.engine import Move
from unomesa.terminal.client.shuffle_check import reveal_holds


def settled(game, watch):
    """What is on the screen once everything that falls due by itself has happened."""
    for _ in range(8):
        game.poll()
        game.make_forced_move()
        watch.now += 1
    scene = game.scene()
    if scene.covered_for is None:
        return " ".join(map(str, scene.view.hand))
    assert not scene.view.hand
    return f"pass to {scene.names[scene.covered_for]}"


@client_cases.on_one_device
def test_one_device(tmp_path, no_fsync, case):
    seats, watch = ",".join([*(f"me:{name}" for name in case["names"]), *case["bots"]]), Watch()
    position = {"hands": case["hands"], "top": "R5", "pile": case["pile"]}
    game = local_game(tmp_path, seats, watch=watch, position=position, **case["rules"])
    assert settled(game, watch) == "pass to Ana"
    for action, shown in case["steps"]:
        if action == "lift":
            game.scene().main_offer.accept()
        elif action == "uno":
            game.say_uno()
        else:
            game.play(game.scene().seat, Move.parse(action))
        assert settled(game, watch) == shown, action
    assert list(game.scene().view.exposed) == case["exposed"]


@client_cases.reveals
def test_a_reveal(reveal, added, seated, holds):
    assert reveal_holds(reveal, client_cases.COMMITMENT, added, seated) == holds
