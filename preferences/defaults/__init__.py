"""The cues, categories, keys and replies that ship with the product."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from hintsite.core.install.defaults import read_toml, ship
from preferences import models
from preferences.models.voice import LINES
from preferences.reading import Category, Cue, Form, Key

_FOLDER = Path(__file__).parent


def load_vocabulary() -> None:
    for cue in shipped_cues():
        values = asdict(cue)
        ship(models.Cue, {"name": values.pop("name")}, values)
    for category in shipped_categories():
        if row := ship(models.Category, {"slug": category.slug}, {"vocabulary": category.vocabulary}):
            for values in map(asdict, category.keys):
                ship(models.CategoryKey, {"category_id": row.pk, "name": values.pop("name")}, values)


def load_voice() -> None:
    for name, line in LINES.items():
        ship(models.VoiceLine, {"name": name}, {"text": line.standard})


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
