"""A page that was opened before someone's change must not undo it unnoticed."""

import pytest

from capabilities.models import Hint
from tests.support.forms import EDITS, page_of, submit, version_on


@pytest.mark.parametrize(("model", "field", "theirs", "mine"), EDITS)
def test_a_stale_save_is_stopped_once_and_keeps_what_was_typed(admin_client, model, field, theirs, mine):
    row = model.objects.first()
    opened = version_on(admin_client.get(page_of(row)))
    assert submit(admin_client, page_of(row), row, seen_version=opened, **{field: theirs}).status_code == 302

    stopped = submit(admin_client, page_of(row), row, seen_version=opened, **{field: mine})
    assert "Nothing was saved: admin changed this after you opened the page" in stopped.text
    assert stopped.context["adminform"].form[field].value() == str(mine)
    assert getattr(model.objects.get(pk=row.pk), field) == theirs

    submit(admin_client, page_of(row), row, seen_version=version_on(stopped), **{field: mine})
    assert getattr(model.objects.get(pk=row.pk), field) == mine


def test_an_example_from_the_bench_outlives_a_page_that_was_open(admin_client):
    hint = Hint.objects.get(slug="bill_split")
    opened = version_on(admin_client.get(page_of(hint)))
    admin_client.post("/admin/bench/", {"message": "who pays for the zeppelin", "should": hint.slug})
    assert "Nothing was saved" in submit(admin_client, page_of(hint), hint, seen_version=opened, name="Bills").text
    assert "zeppelin" in Hint.objects.get(pk=hint.pk).examples
