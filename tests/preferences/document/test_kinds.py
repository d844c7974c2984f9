"""Kinds, notes and ends in a preferences.json."""

import pytest

from tests.database import everything_stored
from tests.preferences.document.test_import_export import holds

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


def test_an_allergy_to_what_is_saved_as_a_dislike_is_a_clash(chat):
    chat.import_file(with_details())
    (clash,) = chat.import_file(with_details(kind="need", note="allergy")).clashes
    assert (clash.saved.kind, clash.file.kind) == ("taste", "need")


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
