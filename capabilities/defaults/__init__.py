"""The hints that ship with the product: one file each, named by its slug."""

from pathlib import Path

from capabilities.models import Hint
from hintsite.core.install.defaults import Default, read_toml, ship


def load_hints() -> None:
    defaults = []
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        values = read_toml(path)
        values["text"] = values.pop("hint")
        defaults.append(Default({"slug": path.stem}, values))
    ship(Hint, defaults, depends_on={"languages": ["text", "triggers", "examples"]})
