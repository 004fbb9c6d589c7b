"""Generated calls find no server error, and no answer that the OpenAPI schema does not describe."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from matches.api.routes import api as ninja_api
from tests.support.api import Api, play_rounds

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
OPERATIONS = [
    (method, path)
    for path, item in ninja_api.get_openapi_schema()["paths"].items()
    for method in item
]


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")


@pytest.fixture(scope="module")
def finished(server):
    """A seat in a match that is over, which no call can change."""
    seats = Api(server.url).table()
    play_rounds(seats)
    return seats[0]


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_answers_keep_to_the_schema(schema, api, finished, method, path):
    operation = schema[path][method]
    seats = [api.create(seats=4), api.create(bots=["random"]), finished, None]
    cases = st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode)

    @settings(
        max_examples=24,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(case=cases, seat=st.sampled_from(seats))
    def call(case, seat):
        if seat and "{code}" in path:
            case.path_parameters["code"] = seat.code
            case.headers["Authorization"] = f"Bearer {seat.token}"
        if _is_a_long_wait(case.query.get("wait")):
            case.query["wait"] = 0.001
        case.call_and_validate(checks=CHECKS)

    call()


def _is_a_long_wait(value):
    try:
        return float(value[-1] if isinstance(value, list) else value) > 0
    except (IndexError, TypeError, ValueError):
        return False
