"""Generated requests, valid and not, for every route: none may get a 5xx."""

import gzip

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from tests.support.guests import table_of_two

schemathesis.openapi.media_type(
    "application/gzip", st.binary() | st.binary().map(lambda data: gzip.compress(data, mtime=0))
)


@pytest.mark.parametrize("mode", list(GenerationMode))
def test_no_request_gets_a_5xx(server, http, mode):
    schema = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    # At a real table, so that a request gets further than "no such table".
    hosts = [table_of_two(http, deal=deal)[0] for deal in (False, True)]
    statuses = set()

    for operation in operations:
        if mode is GenerationMode.NEGATIVE and not (operation.body or operation.query):
            continue

        @settings(
            max_examples=40 if operation.path.endswith("commands") else 8,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from(hosts))
        def call(case, host):
            if "{code}" in case.path:
                case.path_parameters = {"code": host.code}
            if str((case.query or {}).get("after")).isdigit():
                case.query["after"] = 0  # the present seq would wait for a change
            headers = host.headers | {"X-Forwarded-For": "203.0.113.77"}
            response = case.call(base_url=server.url, headers=headers)
            case.validate_response(response, checks=[not_a_server_error])
            statuses.add(response.status_code)

        call()
    assert (200 if mode is GenerationMode.POSITIVE else 422) in statuses
    assert "Traceback" not in server.log
