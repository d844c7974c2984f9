"""Shipped values load once, so they never overwrite an edit or bring back a deleted row."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from hintsite.core.models import Milestone, Rules


def first_time(name: str) -> bool:
    return Milestone.objects.get_or_create(name=name)[1]


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def as_fields(values: Mapping[str, Any]) -> dict[str, Any]:
    """Lists become text with one entry a line, which is how staff edit them."""
    return {name: "\n".join(value) if isinstance(value, list) else value for name, value in values.items()}


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@transaction.atomic
def load_defaults() -> None:
    for app in apps.get_app_configs():
        if hasattr(app, "load_defaults"):
            app.load_defaults()


def load_after_migrate(**_: object) -> None:
    if is_migrated():
        load_defaults()


def load_rules() -> None:
    if not Rules.objects.exists():
        phrases = as_fields(read_toml(Path(__file__).parents[1] / "defaults" / "phrases.toml"))
        Rules.objects.create(**{f"{kind}_phrases": text for kind, text in phrases.items()})
