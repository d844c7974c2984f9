"""schemathesis against a real server, with generated requests aimed at objects that exist."""

from itertools import count

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.openapi import OPERATIONS, STRICT, examples_of
from tests.support.servers import wait_until

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
CASES = 20
MESSAGES = ["planning a vacation to italy", "I hate aisle seats", "I love tea", "yes", "what do you know about me"]

user_numbers = count()


class Service:
    def __init__(self, server):
        self.server, self.schema = server, schemathesis.openapi.from_dict(STRICT)

    def operation(self, route):
        method, path = route.split()
        return self.schema[path][method]

    def new_user(self, route):
        """Someone with a hint, a saved preference and a pending proposal. Returns their id and the route's object."""
        user_id, post = f"user-{next(user_numbers)}", self.server.post
        post("hints/check", user_id=user_id, message=MESSAGES[0])
        statement = "I always book aisle seats. I love green tea."
        first, pending = post("preferences/detect", user_id=user_id, message=statement).json()["proposals"]
        saved = post(f"proposals/{first['id']}/confirm", user_id=user_id).json()["preference"]
        return user_id, (pending if "proposals" in route else saved)["id"]

    def aim(self, case, user_id, object_id):
        for fields in (case.query, case.body):
            if isinstance(fields, dict) and isinstance(fields.get("user_id"), str):
                fields["user_id"] = user_id
        if "{id}" in case.path:
            case.path_parameters = {"id": object_id}

    def status_of(self, case, key=None):
        headers = {"Authorization": f"Bearer {key or self.server.key}"}
        return case.call_and_validate(base_url=self.server.url, headers=headers, checks=CHECKS).status_code


@pytest.fixture(scope="module")
def service(live):
    return Service(live)


def example_cases(service, route):
    described = OPERATIONS[route]
    query = {one["name"]: one["example"] for one in described.get("parameters", []) if "example" in one}
    bodies = examples_of(described["requestBody"]).values() if "requestBody" in described else []
    for fields in [{"body": dict(body), "media_type": "application/json"} for body in bodies] or [{}]:
        case = service.operation(route).Case(query=dict(query), **fields)
        service.aim(case, *service.new_user(route))
        yield case


@pytest.mark.parametrize("route", OPERATIONS)
def test_every_example_works_and_needs_the_key(service, route):
    for case in example_cases(service, route):
        assert service.status_of(case, key="wrong") == (401 if "security" in OPERATIONS[route] else 200)
        assert service.status_of(case) == 200


def test_a_conflict_is_answered_as_described(service):
    route = "POST /api/v1/proposals/{id}/confirm"
    user_id, _ = service.new_user(route)
    [rival] = service.server.post("preferences/detect", user_id=user_id, message=MESSAGES[1]).json()["proposals"]
    case = service.operation(route).Case(path_parameters={"id": rival["id"]}, body={"user_id": user_id})
    assert service.status_of(case) == 409


def test_a_keys_limits_are_answered_as_described(service):
    key = service.server.manage("create_api_key", "limited", "--scope", "metrics", "--rate", 1).stdout.strip()
    assert service.status_of(next(example_cases(service, "POST /api/v1/turns")), key) == 403
    wait_until(lambda: service.status_of(service.operation("GET /api/v1/prometheus").Case(), key) == 429)


@pytest.mark.parametrize(
    "route", [route for route, each in OPERATIONS.items() if {"parameters", "requestBody"} & {*each}]
)
def test_generated_requests_get_answers_that_the_schema_describes(service, route):
    target, statuses = service.new_user(route), set()

    @seed(0)
    @settings(max_examples=CASES, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(data=st.data())
    def send(mode, data):
        case = data.draw(service.operation(route).as_strategy(generation_mode=mode))
        if data.draw(st.integers(0, 3)) < 3:
            service.aim(case, *target)
            if isinstance(case.body, dict) and isinstance(case.body.get("message"), str):
                case.body["message"] = data.draw(st.sampled_from([*MESSAGES, case.body["message"]]))
        statuses.add(service.status_of(case))

    for mode in (GenerationMode.POSITIVE, GenerationMode.NEGATIVE):
        send(mode)
    assert {200, 400} <= statuses
