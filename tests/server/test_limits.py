import pytest

from unomesa.hosting.limits import Limits, rate_key
from unomesa.rooms import CommandRefused


def allowed(attempt, most=20_000):
    """How many attempts go through before the first is refused."""
    for count in range(most):
        try:
            attempt()
        except CommandRefused:
            return count
    return most


@pytest.mark.parametrize(
    ("attempt", "burst", "a_minute"),
    [
        (lambda limits, address: limits.open_table(address), 1000, 1),
        (lambda limits, address: limits.request(address, f"a token at {address}"), 5000, 3000),
        (lambda limits, address: limits.job(address, None), 200, 120),
    ],
)
def test_the_stated_rates_hold_for_each_address(attempt, burst, a_minute):
    now = 0.0
    limits = Limits(lambda: now)
    assert allowed(lambda: attempt(limits, "203.0.113.1")) == pytest.approx(burst, abs=1)
    now += 60
    limits.forget_idle()
    assert allowed(lambda: attempt(limits, "203.0.113.1")) == pytest.approx(a_minute, abs=1)
    assert allowed(lambda: attempt(limits, "203.0.113.2")) == pytest.approx(burst, abs=1)
    assert allowed(lambda: attempt(limits, rate_key("127.0.0.1"))) == 20_000


def test_one_ipv6_network_is_one_address():
    assert rate_key("2001:db8::1") == rate_key("2001:db8::ffff") != rate_key("2001:db8:0:1::1")
    assert rate_key("::ffff:203.0.113.1") == rate_key("203.0.113.1")
    assert rate_key("::1") == rate_key("127.0.0.1")
