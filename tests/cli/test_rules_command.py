import json

import pytest

from unomesa import Rules
from unomesa.cli import run


def test_json_is_one_object_of_every_switch(capsys):
    assert run(["rules", "Party", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == Rules.preset("party").to_dict()


def test_a_printed_rules_file_is_explained_in_spanish(capsys, tmp_path):
    run(["rules", "strict", "--toml"])
    (path := tmp_path / "casa").write_text(capsys.readouterr().out + "teams = true\n")
    assert run(["rules", str(path), "--lang", "ES"]) == 0
    page = " ".join(capsys.readouterr().out.split())
    assert page.startswith("Estricta con 1 cambio.")
    assert "(En la caja: Cada cual juega por su cuenta.)" in page


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["rules", "famly", "--lang", "es"], "¿querías decir family?"),
        (["rules", "no\x1b[2Jne.toml", "--lang", "en"], "no[2Jne.toml: there is no such file"),
        (["rules", "--lang", "sv"], "'sv'"),
        (["rules", "--jsno"], "--json"),
        (["juega"], "juega"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(args, cause, capsys):
    assert run(args) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
