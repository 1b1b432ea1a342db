import statistics

import pytest

from unomesa.lab.arena.tally import Estimate, mean, share


@pytest.mark.parametrize(
    ("hits", "tries", "low", "high"),
    [(50, 100, 0.40383, 0.59617), (0, 10, 0, 0.27753), (10, 10, 0.72247, 1), (1, 1, 0.20655, 1)],
)
def test_a_share_has_wilsons_interval(hits, tries, low, high):
    assert share(hits, tries) == pytest.approx((hits / tries, low, high), abs=1e-5)


def test_a_mean_has_the_interval_of_its_standard_error():
    values = [31, 44, 52, 18, 97, 60]
    reach = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    middle = statistics.mean(values)
    estimate = mean(sum(values), sum(value**2 for value in values), len(values))
    assert estimate == pytest.approx((middle, middle - reach, middle + reach), abs=0.001)


def test_two_estimates_differ_when_the_gap_exceeds_their_joint_error():
    base = Estimate(10, 7, 13)
    assert Estimate(15.1, 11.1, 19.1).differs_from(base)  # although the intervals overlap
    assert not Estimate(14.9, 10.9, 18.9).differs_from(base)
    assert base.differs_from(Estimate(15.1, 11.1, 19.1))
