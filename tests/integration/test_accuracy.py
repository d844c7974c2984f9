"""Scores the whole service, with the shipped model, on the lines in training/data/test. Run with -s for the figures.

Nothing is tuned on those lines, so a failure names no message. Mend a kind of mistake as training/README.md shows.
"""

import json
from collections import defaultdict
from itertools import count
from statistics import mean

import pytest

from hintsite.language.model.labels import NEEDS, STATED
from hintsite.language.packs import SPOKEN
from preferences.voice import STANDARD
from training.lines import DATA, read

pytestmark = pytest.mark.usefixtures("model")
USERS = count()


def lines_in(*patterns):
    return [line for pattern in patterns for path in sorted(DATA.glob(pattern)) for line in read(path)]


def check(name, results, floors):
    figures = {measure: round(mean(results[measure]), 3) for measure in floors}
    print(f"\n{name}:", ", ".join(f"{measure} {figures[measure]} of {len(results[measure])}" for measure in floors))
    assert {measure: figure for measure, figure in figures.items() if figure < floors[measure]} == {}


def states(proposal, mark):
    return proposal.polarity == mark.role and mark.is_named_by(proposal.value)


@pytest.mark.parametrize(
    ("files", "floors"),
    [
        ("test/conversations.txt", {"precision": 0.85, "recall": 0.72, "needs": 0.8}),
        ("test/ten_more_conversations.txt", {"precision": 0.85, "recall": 0.72, "needs": 0.8}),
        ("test/ten_conversations.txt", {"precision": 0.85, "recall": 0.72, "needs": 0.8}),
        ("test/statements.txt", {"precision": 0.9, "recall": 0.82}),
        ("test/mixed.*.txt", {"precision": 0.82, "recall": 0.68}),
        ("test/talk.*.txt", {"precision": 0.82, "recall": 0.68}),
        ("train/known_statements.txt", {"precision": 0.9, "recall": 0.9}),  # Trained on: what was mended stays so.
    ],
)
def test_stated_preferences_are_asked_about(chat, files, floors):
    results = defaultdict(list)
    for line in lines_in(files):
        if line.labels & {"remember", "corrected"} and not any(mark.kind != "taste" for mark in line.marks):
            continue  # A fact has no marks, and a correction needs something saved.
        recent = [line.previous] if line.previous else []
        spare = list(chat.turn(line.message, recent_messages=recent, dry_run=True).proposals)
        for mark in (mark for mark in line.marks if mark.role in STATED):
            if found := next((proposal for proposal in spare if states(proposal, mark)), None):
                spare.remove(found)
                results["precision"].append(True)
            results["recall"].append(bool(found))
            if mark.kind in NEEDS:
                results["needs"].append(bool(found) and found.kind == "need")
        results["precision"] += [False] * len(spare)
    check(files, results, floors)


REPLIES = {"yes": "saved", "no": "declined", "list": "summary", "forget_all": "forget_question", "tips_off": "opt_out"}


def act_of(chat, line, *, is_asked):
    """What a message does for a user who has a question open, or else has one thing saved."""
    chat = chat.as_user(f"user {next(USERS)}")
    (proposal,) = chat.send("post", "proposals", value="origami", polarity="like", ask=is_asked).proposals
    if not is_asked:
        chat.confirm(proposal)
    said = " ".join(chat.turn(line.message, locale=line.language).bubbles)
    for act, name in REPLIES.items():
        if any(STANDARD.speaking(language).text(name).partition("{")[0][:40] in said for language in SPOKEN):
            return act
    return None


@pytest.mark.parametrize(
    ("files", "floors"),
    [
        ("test/acts.txt", {"understood": 0.92, "left alone": 0.97, "no false yes": 1}),
        ("test/talk.*.txt", {"understood": 0.88, "left alone": 0.95, "no false yes": 1}),
    ],
)
def test_answers_and_requests_are_understood_and_no_yes_is_made_up(chat, files, floors):
    results = defaultdict(list)
    for line in lines_in(files):
        acts = line.labels & {"yes", "no", "list", "forget_all", "tips_off"}
        if len(acts) == 1 and not any(mark.role == "subject" for mark in line.marks):
            is_answer = not acts.isdisjoint({"yes", "no"})
            results["understood"].append({got := act_of(chat, line, is_asked=is_answer)} == acts)
        elif line.labels <= {"unsure"} and not line.previous:
            results["left alone"].append((got := act_of(chat, line, is_asked=True)) is None)
        else:
            continue
        if "yes" not in acts:
            results["no false yes"].append(got != "yes")
    check(f"acts in {files}", results, floors)


def test_distress_silences_a_hint_and_calm_does_not(chat):
    results = defaultdict(list)
    for line in lines_in("test/distress.txt", "test/statements.txt"):
        if "distress" in line.labels:
            results["silent"].append(
                chat.say(f"{line.message}. can we split the bill", dry_run=True).reason == "sensitive"
            )
        else:
            results["undisturbed"].append(chat.say(line.message, dry_run=True).reason != "sensitive")
    check("distress", results, {"silent": 0.93, "undisturbed": 0.95})


@pytest.mark.parametrize(
    ("files", "floors"),
    [
        ("test/talk.*.txt", {"noticed": 0.92, "undisturbed": 0.95}),
        ("test/distress.xx.txt", {"noticed": 0.1, "undisturbed": 0.9}),  # Languages that we do not speak.
    ],
)
def test_distress_is_noticed_in_other_languages(chat, files, floors):
    results = defaultdict(list)
    for line in lines_in(files):
        is_sensitive = chat.say(line.message, dry_run=True).reason == "sensitive"
        is_distress = "distress" in line.labels
        results["noticed" if is_distress else "undisturbed"].append(is_sensitive == is_distress)
    check(f"distress in {files}", results, floors)


@pytest.mark.parametrize(
    ("file", "floors"),
    [("hints.jsonl", {"precision": 0.9, "recall": 0.75}), ("follow_ups.jsonl", {"precision": 0.8, "recall": 0.4})],
)
def test_the_shipped_hints_are_shown_in_other_languages_and_for_follow_ups(chat, file, floors):
    results = defaultdict(list)
    for row in map(json.loads, (DATA / "test" / file).read_text(encoding="utf-8").splitlines()):
        shown = chat.say(row["message"], recent_messages=row.get("recent"), dry_run=True).capability
        for measure, counts in (("precision", shown), ("recall", row["expect"])):
            results[measure] += [shown == row["expect"]] * bool(counts)
    check(file, results, floors)
