"""Only `migrate` and `serve` upgrade a database."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from hintsite.core.models import ShippedRow
from tests.support.database import everything_stored

COMMANDS = [
    "create_api_key name",
    "evaluate file",
    "export_config",
    "export_events",
    "export_hints",
    "export_preferences u1",
    "import_config file --dry-run",
    "import_cooldowns file",
    "import_hints file",
    "import_preferences u1 file",
    "prune",
    "replay file",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_an_outdated_database_is_refused_and_left_as_it_is(db, command):
    MigrationRecorder.Migration.objects.filter(app="core").latest("name").delete()
    before = everything_stored()
    with pytest.raises(CommandError, match=r"from a version before .* run `hintsite migrate`"):
        call_command(*command.split())
    assert everything_stored() == before


def test_only_an_upgrade_brings_the_shipped_defaults_up_to_date(db):
    ShippedRow.objects.update(version="0.1.0")
    before = everything_stored()
    call_command("export_config", stdout=io.StringIO())
    assert everything_stored() == before
    call_command("migrate", verbosity=0)
    assert not ShippedRow.objects.filter(version="0.1.0").exists()
