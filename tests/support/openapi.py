"""The published document, as the tests read it."""

import json

from hintsite.openapi.urls import document


def _closed(node):
    """The real schema lets answers gain fields. Here a field that nobody described is a failure."""
    if node.get("type") == "object" and "properties" in node:
        node.setdefault("additionalProperties", False)
    return node


STRICT = json.loads(json.dumps(document()), object_hook=_closed)
STRICT["components"]["schemas"]["PreferencesFile"]["additionalProperties"] = True

OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, methods in STRICT["paths"].items()
    for method, operation in methods.items()
}


def content_of(part):
    """A request body or a response has one media type."""
    (content,) = part["content"].values()
    return content


def examples_of(part):
    return {name: example["value"] for name, example in content_of(part)["examples"].items()}
