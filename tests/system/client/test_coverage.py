"""A client has a call for each route of the OpenAPI document, sends each of its fields and gives each one back."""

from datetime import datetime
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.drivers import PythonDriver
from tests.support.openapi import OPERATIONS, STRICT
from tests.support.stub import PATIENT, answer

TIME = "2999-01-01T00:00:00+00:00"
ARGUMENTS = {"from": "first_day", "to": "last_day", "limit": "page_size"}  # The others have their field's name.

# Calls that give one field of the answer, or with None, nothing.
GIVES = {
    "report_event": "recorded",
    "report_threads": "applied",
    "detect_preferences": "proposals",
    "list_proposals": "results",
    "list_preferences": "results",
    "decline": "message",
    "erase_user_data": "erased",
    **dict.fromkeys(["delete_preference", "check_health", "check_ready"]),
}
FILES = {"export_preferences", "get_user_data"}  # Given as they came.


def sample(schema, name="", spell=str, time=str):
    """A value with every field filled, and none as a client's default would leave it."""
    if name == "next":  # The scenarios turn pages.
        return None
    if "$ref" in schema:
        return sample(STRICT["components"]["schemas"][schema["$ref"].split("/")[-1]], name, spell, time)
    if choices := schema.get("oneOf") or schema.get("allOf"):
        return sample(choices[0], name, spell, time)
    if "enum" in schema:
        return schema["enum"][-1]
    kind = schema.get("type", "string")
    match kind[0] if isinstance(kind, list) else kind, schema.get("format"):
        case "object", _ if "properties" in schema:
            return {spell(field): sample(each, field, spell, time) for field, each in schema["properties"].items()}
        case "object", _:
            return {"some_ownKey": sample(schema["additionalProperties"], name, spell, time)}
        case "array", _:
            return [sample(schema["items"], name, spell, time)]
        case "string", "date-time":
            return time(TIME)
        case plain, form:
            text = TIME[:10] if form == "date" else f"some {name}"
            return {"string": text, "integer": 7, "number": 0.5, "boolean": True}[plain]


def json_schema(part):
    return part.get("content", {}).get("application/json", {}).get("schema")


def call_with_every_field(driver, stub, route):
    method, path = route.split()
    operation = OPERATIONS[route]
    body = sample(schema) if (schema := json_schema(operation.get("requestBody", {}))) else None
    query = {
        each["name"]: sample(each["schema"], each["name"])
        for each in operation.get("parameters", [])
        if each["in"] == "query" and each["name"] != "cursor"
    }
    arguments = {ARGUMENTS.get(name, name): value for name, value in query.items()}
    arguments |= {"file": body} if operation["operationId"] == "import_preferences" else body or {}
    if "{id}" in path:
        arguments["proposal_id" if "proposals" in path else "preference_id"] = "7"

    schema = json_schema(operation["responses"]["200"])
    reply = sample(schema) if schema else b"some text"
    seen = []
    stub.on(
        path.removeprefix("/api/v1/").replace("{id}", "7"),
        lambda handler: (
            seen.append((handler.command, handler.body, urlsplit(handler.path).query)) or answer(reply)(handler)
        ),
    )
    result = driver.call(operation["operationId"], arguments)
    [(sent_method, sent_body, sent_query)] = seen
    assert (sent_method, sent_body) == (method, body)
    assert dict(parse_qsl(sent_query)) == {name: str(value).lower() for name, value in query.items()}
    return result


def expected_result(driver, name, schema):
    if not schema:
        return "some text"
    if name in FILES:
        return sample(schema)
    whole = sample(schema, spell=driver.spell, time=datetime.fromisoformat)
    if name == "propose":
        whole["asks"] = True
    if name == "get_preference" and isinstance(driver, PythonDriver):  # Its history is plain JSON.
        whole["history"] = sample(schema)["history"]
    return (GIVES[name] and whole[GIVES[name]]) if name in GIVES else whole


def without_empty_history(value):
    """Python has one class for a preference with its history and without."""
    match value:
        case dict():
            return {
                name: without_empty_history(each) for name, each in value.items() if (name, each) != ("history", [])
            }
        case list():
            return [without_empty_history(each) for each in value]
    return value


@pytest.mark.parametrize("route", OPERATIONS)
def test_every_field_of_a_route_is_sent_and_given_back(driver, stub, route):
    driver.connect(stub.url, "key", **PATIENT)
    result = call_with_every_field(driver, stub, route)
    operation = OPERATIONS[route]
    expected = expected_result(driver, operation["operationId"], json_schema(operation["responses"]["200"]))
    assert without_empty_history(result) == expected
