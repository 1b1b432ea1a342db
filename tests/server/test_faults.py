"""The short, seeded version of the fault runs in docs/performance.md."""

import pytest

from harness import faults
from tests.support.postgres import why_no_postgres


def test_kill_9_under_load_loses_nothing(tmp_path):
    report = faults.on_sqlite(tmp_path, faults=3, tables=6, seed=1)
    assert report.wrong == []
    assert min(report.resent, report.records, report.moves) > 0


@pytest.mark.skipif(bool(why_no_postgres()), reason=why_no_postgres() or "")
def test_a_node_and_then_postgresql_die_and_nothing_is_lost(tmp_path):
    report = faults.on_postgres(tmp_path, faults=2, tables=4, seed=1)
    assert report.wrong == []
    assert min(report.resent, report.records, report.moves) > 0
