"""The hints that ship with the product: one file each, named by its slug, and their parts in each language's pack."""

from pathlib import Path

from capabilities.models import Hint
from hintsite.core.install.defaults import Default, read_toml, ship
from hintsite.language import packs


def load_hints() -> None:
    """Add the shipped hints to the database, and update what staff have not edited."""
    defaults = []
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        values = read_toml(path)
        values["text"] = values.pop("hint")
        for language in packs.TRANSLATED:
            if text := packs.read(language, "replies")["hints"].get(path.stem):
                values.setdefault("translations", {})[language] = text
            for name, examples in packs.read(language, "examples").get(path.stem, {}).items():
                values[name] += examples
        defaults.append(Default({"slug": path.stem}, values))
    ship(Hint, defaults, depends_on={"languages": ["text", "triggers", "examples"], "translations": ["text"]})
