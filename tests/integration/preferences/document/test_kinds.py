"""Kinds, notes and ends in a preferences.json."""

import pytest

from tests.support.database import everything_stored
from tests.support.files import holds

END = "2026-01-23T10:30:00Z"

pytestmark = pytest.mark.usefixtures("clock")


def marks(chat):
    return [(saved.polarity, saved.value, saved.kind, saved.note) for saved in chat.saved()]


def with_details(**detail):
    figs = {"key": "fruit", "value": "figs", "polarity": "avoid"}
    return {"preferences": {"food": {"avoid": {"fruit": ["figs"]}, "details": [figs | detail]}}}


@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        ({"food": {"allergies": ["kiwi"]}}, ("avoid", "kiwi", "need", "allergy")),
        ({"food": {"avoid": {"allergies": ["kiwi"]}}}, ("avoid", "kiwi", "need", "allergy")),
        ({"health": {"Allergic_To": "latex"}}, ("avoid", "latex", "need", "allergy")),
        ({"allergies": {"medicines": ["penicillin"]}}, ("avoid", "penicillin", "need", "allergy")),
        ({"food": {"intolerances": ["lactose"]}}, ("avoid", "lactose", "need", "intolerance")),
        ({"health": {"allergy_medication": "Zyrtec"}}, ("like", "Zyrtec", "need", "allergy")),
        ({"food": {"diet": "low carb"}}, ("like", "low carb", "need", "diet")),
        ({"food": {"dietary_restrictions": ["no pork"]}}, ("like", "no pork", "need", "diet")),
        ({"food": {"way": "vegetarian"}}, ("like", "vegetarian", "need", "diet")),
        ({"food": {"vegan": "yes"}}, ("like", "yes", "need", "diet")),
        ({"communication": {"language": "Dutch"}}, ("like", "Dutch", "style", "language")),
        ({"food": {"allergies": "none"}}, ("like", "none", "taste", None)),
        ({"food": {"soda": "Diet Coke"}}, ("like", "Diet Coke", "taste", None)),
        ({"food": {"avoid": ["olives"]}}, ("avoid", "olives", "taste", None)),
    ],
    ids=str,
)
def test_a_files_own_names_give_the_kind_and_it_comes_back_as_it_went_in(chat, sections, expected):
    chat.import_file(document := {"preferences": sections})
    assert marks(chat) == [expected]
    export = chat.export()
    assert holds(export, document)
    assert chat.import_file(document).unchanged == 1
    (copy := chat.as_user("copy")).import_file(export)
    assert (marks(copy), copy.export()) == ([expected], export)


@pytest.mark.parametrize(
    ("detail", "kind", "note"),
    [
        ({"cue": "allergic"}, "need", "allergy"),
        ({"cue": "hate"}, "taste", None),
        ({"cue": "allergic", "kind": "taste"}, "taste", None),
    ],
)
def test_an_export_without_kinds_is_marked_by_its_cues(chat, detail, kind, note):
    chat.import_file(with_details(**detail))
    assert marks(chat) == [("avoid", "figs", kind, note)]


def test_an_allergy_that_is_moved_to_another_key_goes_under_avoid(chat):
    chat.import_file({"preferences": {"food": {"allergies": ["kiwi"]}}})
    chat.send("patch", f"preferences/{chat.saved()[0].id}", key="fruit")
    assert chat.export().preferences.food.avoid == {"fruit": ["kiwi"]}


def test_what_has_ended_is_named_and_not_imported_nor_in_the_way(chat, clock):
    assert chat.import_file(with_details(expires_at=END)).imported == 1
    assert chat.saved()[0].expires_at == END
    clock.move_to(END)
    report = chat.import_file(with_details(expires_at=END))
    assert (report.imported, report.not_read) == (0, ["preferences.food.fruit"])
    assert chat.import_file(with_details()).imported == 1


@pytest.mark.parametrize("taste", ["I hate peanuts", "I love peanuts"])
def test_an_imported_need_replaces_a_saved_taste_which_goes_to_its_history(chat, taste):
    saved = [chat.save(taste)]
    (other := chat.as_user("u2")).save("I'm allergic to peanuts")
    before = everything_stored()
    assert chat.import_file(other.export(), dry_run="true").replaced == saved
    assert everything_stored() == before

    report = chat.import_file(other.export())
    assert (report.imported, report.clashes, report.replaced) == (1, [], saved)
    assert marks(chat) == [("avoid", "peanuts", "need", "allergy")]
    history = chat.send("get", f"preferences/{chat.saved()[0].id}").history
    assert [(past.kind, past.polarity) for past in history] == [("taste", saved[0].polarity)]
    assert chat.import_file(other.export()).unchanged == 1


def test_an_allergy_under_a_key_of_its_own_replaces_the_dislike(chat):
    dislike = chat.save("I hate peanuts")
    assert chat.import_file({"preferences": {"personal": {"food": {"allergies": ["peanuts"]}}}}).replaced == [dislike]
    assert marks(chat) == [("avoid", "peanuts", "need", "allergy")]


def test_an_imported_need_replaces_every_spelling_of_a_taste(chat):
    chat.import_file({"preferences": {"food": {"avoid": {"fruit": ["Figs", "figs"]}}}})
    assert len(chat.import_file(with_details(kind="need")).replaced) == 2
    assert marks(chat) == [("avoid", "figs", "need", None)]


def test_a_saved_need_wins_over_a_taste_and_over_another_need(chat):
    chat.import_file(with_details(kind="need", note="allergy"))
    assert chat.import_file(with_details()).unchanged == 1
    (clash,) = chat.import_file(with_details(kind="need", note="diet")).clashes
    assert (clash.saved.note, clash.file.note) == ("allergy", "diet")
    assert marks(chat) == [("avoid", "figs", "need", "allergy")]


def test_a_file_that_has_a_thing_as_a_taste_and_as_a_need_gives_the_need(chat):
    figs = {"key": "fruit", "value": "figs", "polarity": "avoid", "details_only": True}
    chat.import_file({"preferences": {"food": {"details": [figs, figs | {"kind": "need"}]}}})
    assert marks(chat) == [("avoid", "figs", "need", None)]


@pytest.mark.parametrize("detail", [{"kind": "wish"}, {"note": "x" * 41}, {"expires_at": "soon"}], ids=str)
def test_a_bad_detail_is_named_and_nothing_is_imported(chat, detail):
    before = everything_stored()
    assert (
        chat.import_file(with_details(**detail), status=400).error.field == f"preferences.food.details.0.{min(detail)}"
    )
    assert everything_stored() == before


@pytest.mark.parametrize(("described", "kind"), [("Figs.", "need"), (" fig", "need"), ("dates", "taste")])
def test_details_follow_a_value_that_was_only_respelt(chat, described, kind):
    chat.import_file(with_details(value=described, kind="need"))
    assert marks(chat) == [("avoid", "figs", kind, None)]
