"""The phrase lists that the global rules ship with."""

from pathlib import Path

from django.db import transaction

from hintsite.core.install.defaults import Default, read_toml, ship
from hintsite.core.models import Rules, ShippedRow


@transaction.atomic
def load_rules() -> None:
    """Create the global rules if they are missing, and update the phrase lists that staff have not edited."""
    if not Rules.objects.exists():  # The one row that comes back if it is deleted.
        ShippedRow.objects.filter(model=Rules._meta.label_lower).delete()
    phrases = read_toml(Path(__file__).parent / "phrases.toml")
    ship(Rules, [Default({"id": 1}, {f"{kind}_phrases": patterns for kind, patterns in phrases.items()})])
