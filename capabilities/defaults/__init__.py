"""The hints that ship with the product: one file each, named by its slug."""

from pathlib import Path

from capabilities.models import Hint
from hintsite.core.install.defaults import read_toml, ship


def load_hints() -> None:
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        values = read_toml(path)
        values["text"] = values.pop("hint")
        ship(Hint, {"slug": path.stem}, values, depends_on={"languages": ["text", "triggers", "examples"]})
