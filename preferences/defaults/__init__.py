"""The cues, categories, keys and replies that ship with the product."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from hintsite.core.install.defaults import Default, read_toml, ship
from preferences import models
from preferences.models.voice import LINES
from preferences.reading import Category, Cue, Form, Key

_FOLDER = Path(__file__).parent


def load_vocabulary() -> None:
    ship(models.Cue, list(map(_by_name, shipped_cues())))
    categories = shipped_categories()
    rows = ship(models.Category, [Default({"slug": one.slug}, {"vocabulary": one.vocabulary}) for one in categories])
    kept = [(row, category) for row, category in zip(rows, categories, strict=True) if row]
    ship(models.CategoryKey, [_by_name(key, category_id=row.pk) for row, category in kept for key in category.keys])


def load_voice() -> None:
    ship(models.VoiceLine, [Default({"name": name}, {"text": line.standard}) for name, line in LINES.items()])


def _by_name(definition: Cue | Key, **identity: int) -> Default:
    values = asdict(definition)
    return Default({**identity, "name": values.pop("name")}, values)


def shipped_cues() -> tuple[Cue, ...]:
    return tuple(
        Cue(name, **cue | {"patterns": tuple(cue["patterns"]), "form": Form(cue.get("form", Form.THING))})
        for name, cue in read_toml(_FOLDER / "cues.toml").items()
    )


def shipped_categories() -> tuple[Category, ...]:
    return tuple(
        Category(slug, _entries(category), tuple(_key(name, key) for name, key in category["keys"].items()))
        for slug, category in read_toml(_FOLDER / "categories.toml").items()
    )


def _key(name: str, table: dict[str, Any]) -> Key:
    return Key(name, table.get("single", False), _entries(table))


def _entries(table: dict[str, Any]) -> tuple[str, ...]:
    return tuple(" ".join(entry.split()) for entry in table["vocabulary"].split(",") if entry.strip())
