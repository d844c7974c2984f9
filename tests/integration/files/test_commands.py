"""The commands that read files give one result, however a file was saved."""

import io
import json
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from capabilities.models import Cooldown, Hint
from tests.support.files import SAVED_AS


@pytest.fixture
def run(db, tmp_path):
    def with_file(command, content, *options):
        (tmp_path / "file").write_bytes(content)
        call_command(command, tmp_path / "file", *options, stdout=io.StringIO(), stderr=(warnings := io.StringIO()))
        return warnings.getvalue()

    return with_file


def cooldowns_of(user_id):
    return f"user_id;capability;last_shown_at\nu1;trip_planner;2020-01-09\n{user_id};trip_planner;2020-01-09".encode()


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_hints_are_imported_the_same(run, save):
    run("import_hints", save(json.dumps({"cafe": {"triggers": ["café"]}}, indent=2, ensure_ascii=False)))
    assert Hint.objects.get(slug="cafe").triggers == "café"


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_cooldowns_are_imported_the_same(run, save):
    table = "Cooldowns, 2020\n\nUser ID\tCapability\tLast shown at\n\njosé\ttrip_planner\t2020-01-09 12:30:00+02"
    run("import_cooldowns", save(table))
    cooldown = Cooldown.objects.get()
    assert (cooldown.user.external_id, cooldown.last_shown_at) == ("josé", datetime(2020, 1, 9, 10, 30, tzinfo=UTC))


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("import_hints", '{"cafe": {"triggers": ["café"]}}'),
        ("import_cooldowns", "user_id,capability,last_shown_at\njosé,trip_planner,2020-01-09"),
        ("replay", "at,user_id,message\n2020-01-09,josé,hello"),
    ],
)
def test_an_encoding_is_named_only_when_it_is_not_unicode(run, command, text):
    assert "read as windows-1252" in run(command, text.encode("cp1252"))
    assert run(command, text.encode("utf-16")) == ""


@pytest.mark.parametrize("user_id", ["1001.0", "1001,00", "1.41556E+10", " u2", "u2\xa0"])
def test_an_id_that_looks_altered_is_refused_unless_it_is_said_to_be_exact(run, user_id):
    with pytest.raises(CommandError, match=r"line 3: user_id: .* --exact-ids"):
        run("import_cooldowns", cooldowns_of(user_id))
    assert not Cooldown.objects.exists()
    run("import_cooldowns", cooldowns_of(user_id), "--exact-ids")
    assert Cooldown.objects.filter(user__external_id=user_id).exists()


@pytest.mark.parametrize("user_id", ["007", "+14155550100", "12e45", "1700000000.000200", "Ada L"])
def test_an_ordinary_id_is_taken_as_it_stands(run, user_id):
    run("import_cooldowns", cooldowns_of(user_id))
    assert Cooldown.objects.filter(user__external_id=user_id).exists()


@pytest.mark.parametrize(
    "command", ["import_preferences u1", "import_cooldowns", "import_hints", "import_config", "evaluate", "replay"]
)
def test_a_huge_file_is_refused_unread(db, tmp_path, command):
    with (tmp_path / "huge").open("wb") as sparse:
        sparse.truncate(2**40)
    with pytest.raises(CommandError, match="larger than the limit"):
        call_command(*command.split(), tmp_path / "huge")


@pytest.mark.parametrize("command", ["import_cooldowns", "evaluate", "replay"])
@pytest.mark.parametrize("ending", [b"\n", b"\r"])
def test_millions_of_short_rows_are_refused_unparsed(run, command, ending):
    with pytest.raises(CommandError, match="longer than the limit of 1,048,576 lines; split it"):
        run(command, (b"1,a,2" + ending) * 2_000_000)
