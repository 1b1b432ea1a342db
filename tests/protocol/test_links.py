import pytest

from unomesa.protocol import Link

HOME = "http://192.168.1.5:8108"


@pytest.mark.parametrize(
    "text",
    [
        f"{HOME}/t/482913",
        f" <{HOME}/t/482913/>\n",
        f"{HOME}/tv/482913?lang=es",
        f"{HOME}/t/482913/tv",
        f"{HOME}/482913",
        "192.168.1.5:8108/t/482913",
        "HTTP://192.168.1.5:8108/T/482913",
    ],
)
def test_a_link_is_read_however_it_was_pasted(text):
    assert Link.parse(text) == Link(HOME, "482913")


def test_a_seat_code_is_read_but_never_written():
    link = Link.parse("https://[::1]/Uno/t/482913#claim=12345678")
    assert link.seat_code == "12345678"
    assert str(link) == "https://[::1]/Uno/t/482913"
    assert link.socket == "wss://[::1]/Uno/api/tables/482913/socket"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "482913",
        "/t/482913",
        "http://482913",
        HOME,
        f"{HOME}/t/abc",
        "ftp://host/t/482913",
        "http://host:port/t/482913",
        "http://host:99999/t/482913",
        "http://[::1/t/482913",
        "http://a b/t/482913",
        "http://a..b/t/482913",
        "http://host/\x00/t/482913",
        "İİİ" * 100_000,
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_anything_else_is_a_short_value_error(text):
    with pytest.raises(ValueError, match=r"^.{,40} is not a .{,60}$"):
        Link.parse(text)
