"""A program that was written, or generated, against the released API keeps working."""

import json
from functools import reduce
from math import inf
from operator import getitem

import pytest

from tests.support.releases import RELEASES, fixture

FIRST = fixture("0.1.0", "openapi")
# Values that no answer has until a caller sends `private`, or staff set an audience, a rollout, the time between
# hints, or a key's scopes or rate.
ONLY_ONCE_TURNED_ON = {
    "ReasonEnum": ("not_in_audience", "not_rolled_out", "too_soon", "private"),
    "CodeEnum": ("forbidden", "rate_limited"),
}


def breaks(document, released=FIRST):
    """Each way in which the document breaks a promise of the released one."""
    for kind, components in released["components"].items():
        yield from (f"{name}: component removed" for name in components.keys() - document["components"][kind].keys())
    for path, methods in released["paths"].items():
        for method, old in methods.items():
            if new := document["paths"].get(path, {}).get(method):
                old, new = _inlined(old, released), _inlined(new, document)
                yield from (f"{method} {path}: {problem}" for problem in _operation_breaks(old, new))
            else:
                yield f"{method} {path}: operation removed"


def _inlined(node, document):
    """With each reference, and each wrapper that only describes it or allows null, replaced by the schema itself."""
    if isinstance(node, list):
        return [_inlined(item, document) for item in node]
    if not isinstance(node, dict):
        return node
    node = {name: _inlined(value, document) for name, value in node.items()}
    if "$ref" in node:
        return _inlined(document["components"]["schemas"].get(node["$ref"].rpartition("/")[2], {}), document) | node
    match node:
        case {"allOf": [schema], **rest}:
            return schema | rest
        case {"oneOf": [schema, {"type": "null"}], **rest}:
            return schema | rest | {"type": [*_types(schema), "null"]}
    return node


def _operation_breaks(old, new):
    yield from (f"{name} changed" for name in ("operationId", "security") if old.get(name) != new.get(name))
    yield from _schema_breaks(_request(old), _request(new), "request", sent=True)
    yield from _schema_breaks(_responses(old), _responses(new), "response", sent=False)


def _request(operation):
    """The parameters and the body, as the fields of one object."""
    parts = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
    if body := operation.get("requestBody"):
        parts["body"] = body | {"schema": _content(body)}
    return {
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


def _responses(operation):
    return {"properties": {status: _content(response) for status, response in operation["responses"].items()}}


def _content(part):
    return {"properties": {media: content["schema"] for media, content in part.get("content", {}).items()}}


def _schema_breaks(old, new, where, *, sent):
    # What was sent must still be accepted, and what is answered must have been foreseen.
    problems = [*(_refusals(old, new) if sent else _refusals(new, old))]
    problems += [f"{name} changed" for name in ("$ref", "default") if name in old and old[name] != new.get(name)]
    problems += [f"value {value} removed" for value in old.get("enum", []) if value not in new.get("enum", [value])]
    yield from (f"{where}: {problem}" for problem in problems)
    for name, field in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from _schema_breaks(field, new["properties"][name], f"{where}.{name}", sent=sent)
        else:
            yield f"{where}.{name}: removed"
    for name in ("items", "additionalProperties"):
        if isinstance(old.get(name), dict) and isinstance(new.get(name, {}), dict):
            yield from _schema_breaks(old[name], new.get(name, {}), f"{where}.*", sent=sent)


def _refusals(writer, reader):
    """Why a value that fits the writer's schema may not fit the reader's."""
    yield from (f"type {name} is not accepted" for name in _types(writer) - _types(reader))
    yield from (f"{name} may be missing" for name in {*reader.get("required", [])} - {*writer.get("required", [])})
    if "enum" in reader:
        yield from (f"value {value} is unknown" for value in {*writer.get("enum", ["any"])} - {*reader["enum"]})
    for name in ("maxLength", "maxItems", "maxProperties", "maximum", "exclusiveMaximum"):
        if writer.get(name, inf) > reader.get(name, inf):
            yield f"{name} is exceeded"
    for name in ("minLength", "minItems", "minProperties", "minimum", "exclusiveMinimum"):
        if writer.get(name, -inf) < reader.get(name, -inf):
            yield f"{name} is not reached"
    for name in ("const", "format", "pattern", "allOf", "anyOf", "oneOf", "not"):
        if name in reader and writer.get(name) != reader[name]:
            yield f"{name} differs"
    if reader.get("additionalProperties") is False and writer.get("additionalProperties") is not False:
        yield "other fields are refused"


def _types(schema):
    named = schema.get("type", ["array", "boolean", "null", "number", "object", "string"])
    types = {named} if isinstance(named, str) else set(named)
    return types | {"integer"} if "number" in types else types


@pytest.mark.parametrize("release", RELEASES)
def test_todays_document_keeps_every_released_promise(client, release):
    document, released = client.get("/api/schema/").json(), fixture(release, "openapi")
    for enum, values in ONLY_ONCE_TURNED_ON.items():
        for value in set(values) - set(released["components"]["schemas"][enum]["enum"]):
            document["components"]["schemas"][enum]["enum"].remove(value)
    assert list(breaks(document, released)) == []


REMOVE = object()
TURN, LIST = "paths /api/v1/turns post", "paths /api/v1/preferences get"


def mutated(path, value):
    document = json.loads(json.dumps(FIRST))
    *parents, last = path.split() if path.startswith("paths") else ["components", "schemas", *path.split()]
    parent = reduce(getitem, parents, document)
    if value is REMOVE:
        del parent[last]
    else:
        parent[last] = parent[last] + value if isinstance(parent.get(last), list) else value
    return document


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        (TURN, REMOVE, "operation removed"),
        (f"{TURN} operationId", "renamed", "operationId changed"),
        (f"{TURN} responses 413", REMOVE, "response.413: removed"),
        (f"{LIST} parameters", REMOVE, "request.query limit: removed"),
        (f"{LIST} parameters", [{"in": "query", "name": "x", "required": True, "schema": {}}], "x may be missing"),
        ("Lift", REMOVE, "Lift: component removed"),
        ("Turn properties candidates items $ref", "#/components/schemas/Hint", "$ref changed"),
        ("TurnInput properties recall", REMOVE, "recall: removed"),
        ("TurnInput required", ["message_id"], "message_id may be missing"),
        ("TurnInput properties message maxLength", 100, "maxLength is exceeded"),
        ("TurnInput properties user_id pattern", "^u", "pattern differs"),
        ("TurnInput properties connected_services additionalProperties", {"type": "boolean"}, "null is not accepted"),
        ("TurnInput additionalProperties", False, "other fields are refused"),
        ("ResolutionEnum", {"type": "string", "enum": ["replace"]}, "value keep_both removed"),
        ("Hint properties text", REMOVE, "hint.text: removed"),
        ("Hint properties text type", ["string", "null"], "null is not accepted"),
        ("Turn required", REMOVE, "bubbles may be missing"),
        ("ReasonEnum enum", ["new_reason"], "value new_reason is unknown"),
    ],
)
def test_a_break_is_noticed(path, value, problem):
    assert problem in "\n".join(breaks(mutated(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /api/v1/new", {"get": {}}),
        ("TurnInput properties language", {"type": "string"}),
        ("TurnInput properties message maxLength", 10**6),
        ("TypeEnum enum", ["new_event"]),
        ("Turn properties language", {"type": "string"}),
    ],
)
def test_an_addition_is_no_break(path, value):
    assert list(breaks(mutated(path, value))) == []
