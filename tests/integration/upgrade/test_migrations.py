"""A migration must do tomorrow what it did when it was released, so it runs none of the project's live code."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PACKAGES = ("capabilities", "hintsite", "metrics", "preferences")
MIGRATIONS = sorted(path for package in PACKAGES for path in (ROOT / package).glob("**/migrations/0*.py"))


def live_code_in(source):
    """The lines that use the project's code.

    Django writes a field's validators and default as dotted paths, so those are allowed. It never calls a validator
    while migrating, and calls a default only to fill a new column.
    """
    tree = ast.parse(source)
    fills_column = {node for call in ast.walk(tree) if _is_add_field(call) for node in ast.walk(call)}
    described = {
        node
        for keyword in ast.walk(tree)
        if isinstance(keyword, ast.keyword)
        if keyword.arg == "validators" or (keyword.arg == "default" and keyword not in fills_column)
        for node in ast.walk(keyword)
    }
    return [node.lineno for node in ast.walk(tree) if node not in described and _is_ours(node)]


def _is_add_field(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("AddField")


def _is_ours(node):
    match node:
        case ast.ImportFrom(module=module, level=level):
            return level > 0 or module.partition(".")[0] in PACKAGES
        case ast.alias(name=name, asname=str()):
            return name.partition(".")[0] in PACKAGES
        case ast.Attribute(value=ast.Name(id=name), attr=attribute):
            return name in PACKAGES and any((ROOT / name).glob(f"{attribute}*"))
    return False


def test_no_migration_runs_live_code():
    assert len(MIGRATIONS) > 20
    found = {path.name: live_code_in(path.read_text(encoding="utf-8")) for path in MIGRATIONS}
    assert {name: lines for name, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from preferences.reading import thing",
        "from ..reading import thing",
        "import preferences.reading as reading",
        "import preferences.reading\npreferences.reading.thing('tea')",
        "migrations.AddField(field=models.JSONField(default=hintsite.core.models.keys.every_scope))",
    ],
)
def test_live_code_is_noticed(source):
    assert live_code_in(source)
