import io

import jsonschema_rs
import pytest
from django.core.management import call_command

from capabilities.models import Hint
from hintsite.urls import api_v1
from tests.support.openapi import OPERATIONS, STRICT, content_of, examples_of

API_ROUTES = [route for route in OPERATIONS if "/api/v1/" in route]


def test_the_schema_is_valid_and_has_no_warnings():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


def test_every_route_is_listed_once():
    served = {
        f"{method} /api/v1/{str(url.pattern).rstrip('/').replace('<str:id>', '{id}')}"
        for url in api_v1
        for method in url.callback.cls().allowed_methods
        if method not in ("HEAD", "OPTIONS")
    }
    assert set(OPERATIONS) == served | {"GET /healthz", "GET /readyz"}


@pytest.mark.parametrize("path", ["/api/schema/", "/api/schema"])
def test_the_schema_needs_no_key_and_no_database(client, path):
    assert client.get(path).json()["paths"].keys() == STRICT["paths"].keys()


@pytest.mark.parametrize("route", API_ROUTES)
def test_a_route_says_what_it_does_and_that_it_needs_a_key(route):
    assert OPERATIONS[route]["description"]
    assert OPERATIONS[route]["security"] == [{"apiKey": []}]


@pytest.mark.parametrize("route", API_ROUTES)
def test_a_route_names_its_scope_and_the_refusals_of_a_key(route):
    operation = OPERATIONS[route]
    assert f"`{operation['x-scope']}`" in operation["description"]
    assert f"`{operation['x-scope']}`" in STRICT["components"]["securitySchemes"]["apiKey"]["description"]
    assert examples_of(operation["responses"]["403"])["Refused"]["error"]["code"] == "forbidden"
    assert "Retry-After" in operation["responses"]["429"]["headers"]


@pytest.mark.parametrize("route", OPERATIONS)
def test_every_body_has_examples_that_fit_its_schema(route):
    operation = OPERATIONS[route]
    for part in filter(None, [operation.get("requestBody"), *operation["responses"].values()]):
        schema = content_of(part)["schema"] | {"components": STRICT["components"]}
        assert examples_of(part)
        for example in examples_of(part).values():
            jsonschema_rs.validate(schema, example, validate_formats=True)


def test_metrics_with_a_control_group_are_as_described(chat, clock):
    Hint.objects.update(holdout_percent=50, variants={"b": "shall i plan it?"})
    chat.report("used", capability="trip_planner")
    for number in range(80):
        chat.as_user(number).say("planning a vacation to italy")
    clock.advance(days=8)
    metrics = chat.send("get", "metrics")
    assert metrics.capabilities.trip_planner.lift.finding == "no_clear_effect"
    jsonschema_rs.validate({"$ref": "#/components/schemas/Metrics", "components": STRICT["components"]}, metrics)
