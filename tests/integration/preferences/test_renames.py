"""Nothing depends on what staff call a shipped cue, category or key."""

import pytest
from django.db.models import CharField, F, Value
from django.db.models.functions import Concat

from preferences.models import Category, CategoryKey, Cue

STATEMENTS = [
    "I can't eat gluten",
    "I can't have dairy",
    "I never have pork",
    "I never drink alcohol",
    "I'm allergic to cats",
    "I'm allergic to meetings",
    "I avoid nuts because of an allergy",
    "I'm vegan",
    "I prefer short answers",
    "always answer in Spanish",
    "call me Doc",
    "I hate emojis",
    "I love whittling spoons",
    "I want high floors at hotels",
    "my favorite food is ramen",
    "I always book aisle seats",
]


def rename_everything(category_name):
    Cue.objects.update(name=Concat(Value("cue"), F("pk"), output_field=CharField()))
    Category.objects.update(slug=Concat(Value(category_name), F("pk"), output_field=CharField()))
    CategoryKey.objects.update(name=Concat(Value("key"), F("pk"), output_field=CharField()))


def readings(chat):
    """What each statement proposes, with the rows that it is filed under in place of their names."""
    categories = dict(Category.objects.values_list("slug", "pk"))
    keys = {(key.category.slug, key.name): key.pk for key in CategoryKey.objects.select_related("category")}

    def rows_of(proposal):
        return categories.get(proposal.category), keys.get((proposal.category, proposal.key))

    return {
        statement: [
            (one.value, one.polarity, one.qualifier, one.kind, one.note, rows_of(one))
            for one in chat.detect(statement, dry_run=True)
        ]
        for statement in STATEMENTS
    }


@pytest.mark.parametrize("category_name", ["zz", "dietary.zz"])
def test_statements_are_read_and_filed_as_before(chat, category_name):
    before = readings(chat)
    assert {found[0][3] for found in before.values() if found} == {"taste", "need", "style"}
    rename_everything(category_name)
    assert readings(chat) == before


def test_a_style_follows_its_key_to_another_category(chat):
    CategoryKey.objects.filter(name="language").update(name="tongue", category=Category.objects.create(slug="locale"))
    (style,) = chat.detect("always answer in Spanish")
    assert (style.category, style.key, style.kind) == ("locale", "tongue", "style")


def test_the_kind_of_a_proposed_or_imported_style_is_known(chat):
    talk = Category.objects.get(slug="communication")
    rename_everything("zz")
    talk.refresh_from_db()
    assert chat.send("post", "proposals", value="short answers", polarity="like").proposals[0].kind == "style"
    chat.import_file({"preferences": {talk.slug: {"manner": "no emojis"}}})
    assert chat.saved()[0].kind == "style"


def test_twins_conflicts_declines_and_forgetting_work_as_before(chat):
    rename_everything("zz")
    chat.save("I prefer Delta Airlines")
    assert chat.detect("I prefer Delta") == []
    chat.save("I love Earl Grey")
    assert [conflict.value for conflict in chat.detect("I hate tea")[0].conflicts] == ["Earl Grey"]
    assert "Earl Grey" in chat.turn("forget my beverage preferences").bubbles[0]
    other = chat.as_user("u2")
    other.decline(*other.detect("I prefer United"))
    assert other.detect("I prefer United Airlines") == []
