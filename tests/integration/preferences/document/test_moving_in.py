"""Memories from another assistant become proposals."""

import json

import pytest

from preferences.document.moving_in import MAX_LINES
from preferences.models import Proposal
from tests.support.database import tables_holding

pytestmark = pytest.mark.usefixtures("model")

MEMORIES = ["Is allergic to peanuts", "User prefers aisle seats.", "Doesn't like cilantro", "Has a meeting on Tuesday"]
PROPOSED = {("peanuts", "avoid", "need"), ("aisle seats", "like", "taste"), ("cilantro", "avoid", "taste")}
MEM0 = [{"id": str(number), "memory": text, "user_id": "alex"} for number, text in enumerate(MEMORIES)]
FILES = {
    "plain": "\n".join(MEMORIES).encode(),
    "from Notepad": "\r\n".join(MEMORIES).encode("utf-16"),
    "bullets": "".join(f"• {text}\n" for text in MEMORIES).encode("utf-8-sig"),
    "numbers": "".join(f"{number}. {text}\n" for number, text in enumerate(MEMORIES, 1)).encode(),
    "dates": "".join(f"[2025-03-02] - {text}\n" for text in MEMORIES).encode(),
    "strings": json.dumps({"memories": MEMORIES}).encode(),
    "mem0": json.dumps({"results": MEM0}, indent=2).encode(),
    "a mem0 list": json.dumps(MEM0).encode(),
}


def waiting(chat):
    return {(one.value, one.polarity, one.kind) for one in chat.send("get", "proposals").results}


@pytest.mark.parametrize("file", FILES.values(), ids=FILES)
def test_memories_wait_for_the_user_and_the_unread_line_is_named(chat, clock, file):
    report = chat.import_file(file)
    assert (report.imported, report.proposed, chat.saved()) == (0, 3, [])
    [line] = report.not_read
    assert (line[:7], MEMORIES[3] in line) == ("line 4:", True)
    clock.advance(days=20)
    assert waiting(chat) == PROPOSED


@pytest.mark.parametrize(
    "line", ["Es alérgica a los cacahuetes", "Ist allergisch gegen Erdnüsse", "Est allergique aux arachides"]
)
def test_the_third_person_is_read_in_other_languages(chat, line):
    chat.import_file(line.encode())
    assert waiting(chat) == {(line.split()[-1], "avoid", "need")}


def test_a_second_import_or_a_dry_run_adds_nothing(chat):
    assert (chat.import_file(FILES["plain"], dry_run="true").proposed, waiting(chat)) == (3, set())
    chat.import_file(FILES["plain"])
    first, second, _ = chat.send("get", "proposals").results
    chat.confirm(first)
    chat.decline(second)
    report = chat.import_file(FILES["plain"])
    assert (report.unchanged, len(report.not_read), len(chat.send("get", "proposals").results)) == (1, 2, 1)


def test_a_secret_is_neither_kept_nor_repeated(chat):
    report = chat.import_file(b"Always uses the password hunter2xyz!")
    assert (len(report.not_read), "hunter2" in str(report), tables_holding("hunter2")) == (1, False, [])


def test_of_several_users_only_this_ones_are_taken(chat):
    export = [*MEM0, {"memory": "Loves oysters", "user_id": "u1"}]
    chat.import_file(export)
    assert waiting(chat) == {("oysters", "like", "taste")}
    assert "2 users" in chat.as_user("u2").import_file(export, status=400).error.message


def test_an_export_from_javascript_keeps_its_users_and_dates(chat):
    chat.import_file(
        [
            {"memory": "Is diabetic", "userId": "bob"},
            {"memory": "Loves oysters", "userId": "u1"},
            {"memory": "Is avoiding sugar for two weeks", "userId": "u1", "createdAt": "2025-03-02T10:00:00Z"},
        ]
    )
    assert waiting(chat) == {("oysters", "like", "taste")}


@pytest.mark.parametrize(
    "file",
    [
        *(f"{bullet} Is allergic to soy" for bullet in ("●", "◦", "▪", "·", "+", ">", "- [ ]", "- [x]", "(1)", "🥜")),
        '"Is allergic to soy",',
        "[date unknown] - Is allergic to soy",
        "You are allergic to soy",
        "Allergies:\n- Soy",
        "## Food allergies\n* Soy",
        "Food allergies\n- Soy",
        "Likes:\n\nALLERGIES\n---------\n- Soy",
        "Allergies:\n- Soy\n\nPlaces visited\n- Rome",
        "- Allergies\n  - Soy\n- Rome",
        "Likes:\nAllergies\nPeanuts\nIs allergic to soy",
        "## Health & Family\n- Is allergic to soy",
        "## Family\n- User is allergic to soy",
    ],
)
def test_an_allergy_is_found_however_the_list_is_laid_out(chat, file):
    chat.import_file(file.encode())
    assert [(one.value.lower(), one.polarity, one.note) for one in Proposal.objects.all()] == [
        ("soy", "avoid", "allergy")
    ]


@pytest.mark.parametrize(
    "date", ["03/02/2025 -", "02.03.2025:", "March 2, 2025:", "2 Mar 2025 -", "(2025-03-02)", "[March 2, 2025] -"]
)
def test_an_end_counts_from_a_date_in_any_usual_form(chat, date):
    chat.import_file(f"{date} Is allergic to soy\n{date} Is avoiding gluten for two weeks".encode())
    assert waiting(chat) == {("soy", "avoid", "need")}


def test_a_dot_that_is_part_of_a_name_is_no_bullet(chat):
    chat.import_file(b"- .NET is my favourite framework")
    assert waiting(chat) == {(".NET", "like", "taste")}


def test_an_item_may_list_several_things(chat):
    chat.import_file(b"Allergies:\n- Eggs, milk, soy, wheat, and fish")
    assert {value for value, *_ in waiting(chat)} == {"Eggs", "milk", "soy", "wheat", "fish"}


def test_too_many_lines_are_refused(chat):
    assert chat.import_file(b"Loves jazz\n" * (MAX_LINES + 1), status=413).error.field == "file"


def test_the_command_reads_them_too(run, chat):
    assert json.loads(run("import_preferences", "u1", file="\n".join(MEMORIES)))["proposed"] == 3
    assert waiting(chat) == PROPOSED


@pytest.mark.parametrize(
    "file",
    [
        "Has a dog named Max. He is allergic to chicken.",
        "User has a daughter, Mia. She is lactose intolerant.",
        "Is writing a novel about a chef. He is allergic to garlic.",
        "Wife is Anna; she loves sushi.",
        "Has a sister named Jo. Her favorite food is pizza.",
        "Emily loves horses\nKelly hates cilantro\nJames loves jazz\nThomas prefers window seats",
        "[Wife] Allergic to shellfish",
        "About user's son Leo:\n- Allergic to peanuts",
        "[2024-03-02] Is avoiding alcohol until Friday.",
        "## Family\n### Mia\n- Is allergic to peanuts",
        "Family:\n- Mia:\n  - Is allergic to peanuts",
        "Family:\n2025-03-02\n- Is allergic to peanuts",
        "**Wife**\n- Is allergic to peanuts",
        "- Wife:\n- Is allergic to peanuts",
        "Wife's food and drink:\n- Is allergic to peanuts",
        "Family & friends:\n- Is allergic to peanuts",
        "Wife/Anna:\n- Is allergic to peanuts",
        "Friends & colleagues:\n- Is allergic to peanuts",
        "Wife\n- Is allergic to peanuts",
        "Son's allergies:\n- Peanuts",
        "[Son, 5] Is allergic to peanuts",
        "Shopping list:\n- Peanuts\n- Milk",
        "Has a daughter named Mia.\nShe is 5.\nShe is allergic to peanuts.",
        "User's son is 5 and his favorite food is pizza",
    ],
)
def test_what_is_someone_elses_or_has_ended_is_not_proposed_as_the_users(chat, file):
    chat.import_file(file.encode())
    assert [one.value for one in chat.send("get", "proposals").results if not one.qualifier] == []


@pytest.mark.parametrize(
    "before",
    ["- Wife:\n  - Loves sushi", "## Family\n### Mia\n- Loves sushi\n## Health", "Family:\n- Loves sushi\nHealth:"],
)
def test_a_heading_about_others_ends(chat, before):
    chat.import_file(f"{before}\n- Is allergic to peanuts".encode())
    assert [one.value for one in chat.send("get", "proposals").results] == ["peanuts"]


@pytest.mark.parametrize("later", ["Can't eat eggs", "Can't eat eggs for two weeks"])
def test_a_later_line_does_not_lessen_an_allergy(chat, later):
    chat.import_file(f"Is allergic to eggs\n{later}".encode())
    assert list(Proposal.objects.values_list("note", "ends_at")) == [("allergy", None)]


def test_a_households_need_is_whole_and_says_whose_it_is(chat):
    chat.import_file(b"Has a son who is allergic to eggs.\nEnjoys cooking with their partner, who is gluten-free.")
    needs = [(one.value, one.qualifier) for one in chat.send("get", "proposals").results if one.kind == "need"]
    assert needs == [("eggs", "for my son"), ("gluten-free", "for my partner")]


@pytest.mark.parametrize(
    "file", ['```\n{"preferences": {}}\n```', '"a": 1, "preferences": {}}', "<html>502</html>", "null"]
)
def test_a_damaged_export_is_not_taken_for_a_list(chat, file):
    assert chat.import_file(file.encode(), status=400).error.code == "invalid"


def test_an_english_note_about_a_foreign_thing_is_read(chat):
    assert chat.import_file("Loves café au lait".encode()).proposed == 1
