import json

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from capabilities.models import Hint
from hintsite.core.models import Rules
from hintsite.core.refusals import WrongState
from hintsite.staff.config.plan import plan
from hintsite.staff.config.write import write
from preferences.models import Category, CategoryKey, Cue, Move, VoiceLine
from tests.support.database import everything_stored
from tests.support.files import SAVED_AS
from tests.support.forms import address

MODELS = (Hint, Rules, VoiceLine, Cue, Category, CategoryKey)
EDITS = {
    "hints": {
        "reminders": {"priority": 5, "exclusions": [r"\bremind me why\b"], "enabled": True},
        "recipes": {"keywords": ["recipe"], "hint": "want a recipe?"},
        "bill_split": None,
    },
    "rules": {"daily_cap": 1, "sensitive_intents": ["crisis", "urgent", "emotional_support"]},
    "replies": {"yes_label": "Sure"},
    "cues": {"adore": {"renamed_from": "love"}},
    "categories": {"work": {"keys": {"tools": {"single": True}}}},
}
REPORT = r"""hints.reminders: updated
  priority: 50 → 5
  exclusions:
    - \bremind me of\b
    + \bremind me why\b
hints.recipes: added
  hint: "want a recipe?"
  keywords:
    + recipe
hints.bill_split: deleted
rules: updated
  daily_cap: 3 → 1
  sensitive_intents: in another order
replies.yes_label: updated
  text: "Yes" → "Sure"
cues.adore: updated
  renamed: love → adore
categories.work.keys.tools: updated
  single: false → true
"""


def planned(**parts):
    return plan(json.dumps({"version": 1} | parts).encode())


def test_a_dry_run_shows_each_field_and_writes_nothing(config):
    before = everything_stored()
    report = config.apply("--dry-run", **EDITS)
    assert report == REPORT + "Dry run, so nothing was saved: 1 added, 5 updated, 1 deleted.\n"
    assert everything_stored() == before
    assert config.apply(**EDITS) == REPORT + "Saved: 1 added, 5 updated, 1 deleted.\n"


def test_an_import_is_live_in_the_chat(config, chat):
    config.apply(**EDITS)
    assert chat.say("got a recipe?").hint.text == "want a recipe?"
    assert chat.turn("I love jazz")["bubbles"][-1].endswith("(explicit 'adore')\n\n[Sure] [No] [Edit]")


def test_each_changed_row_and_no_other_gets_one_version(config, admin_client):
    with config.on_staging():
        config.apply(**EDITS)
    known = {model: list(model.history.values_list("pk", flat=True)) for model in MODELS}
    config.load(config.staged)
    versions = [version for model in MODELS for version in model.history.exclude(pk__in=known[model])]
    assert {version.history_change_reason for version in versions} == {"Imported with import_config"}
    assert sorted(f"{version.history_type} {version.instance}" for version in versions) == [
        *("+ recipes", "- Bill Split", "~ Global rules", "~ Reminders", "~ Yes label", "~ adore", "~ tools")
    ]
    page = admin_client.get(address(Hint, "history", Hint.objects.get(slug="reminders").pk)).text
    assert "Imported with import_config" in page
    assert "remind me why" in page


def test_an_edit_made_in_sql_stays_in_the_history(config, set_rules):
    set_rules(daily_cap=9)
    config.apply(rules={"daily_cap": 1})
    assert list(Rules.history.order_by("history_id").values_list("daily_cap", "history_change_reason"))[-2:] == [
        (9, "Changed outside the admin"),
        (1, "Imported with import_config"),
    ]


def test_what_the_file_leaves_out_stays_to_the_letter(config, set_rules):
    exported = json.loads(config.export())
    set_rules(paused=True)
    Hint.objects.create(slug="ours", keywords="ours")
    Category.objects.get(slug="work").keys.create(name="ours")
    Hint.objects.filter(slug="reminders").update(exclusions="\\bremind me of\\b\r\n\r\n", rollout_percent=10)
    del exported["hints"]["reminders"]["rollout_percent"]
    before = everything_stored()
    assert config.apply(**exported) == "Nothing to change.\n"
    assert everything_stored() == before
    exported["hints"]["reminders"]["priority"] = exported["rules"]["daily_cap"] = 1
    config.apply(**exported)
    hint = Hint.objects.get(slug="reminders")
    assert (hint.priority, hint.exclusions, hint.rollout_percent) == (1, "\\bremind me of\\b\r\n\r\n", 10)
    assert Rules.objects.get().paused


def test_a_deleted_category_lists_the_keys_that_go_with_it(config):
    Category.objects.create(slug="garden").keys.create(name="flowers")
    assert "categories.garden.keys.flowers: deleted" in config.apply(categories={"garden": None})
    assert not CategoryKey.objects.filter(name="flowers").exists()


def test_null_empties_a_rule_that_may_be_empty(config, set_rules):
    set_rules(complaint_mute_days=5)
    config.apply(rules={"complaint_mute_days": None})
    assert Rules.objects.get().complaint_mute_days is None


def test_a_word_can_move_from_one_answer_to_another(config):
    replies = json.loads(config.export())["replies"]
    replies["no_words"].remove("na")
    replies["yes_words"].append("na")
    assert "2 updated" in config.apply(replies=replies)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"version": 2}, "version: this Hintsite reads version 1, not 2. Upgrade"),
        *(({"version": version}, 'must say "version": 1') for version in ("1", 0, True, None)),
        ({"cue": {}}, "cue: there is no such name here. Did you mean cues?"),
        ({"cues": []}, "cues: this must be an object"),
        ({"cues": {"love": "off"}}, "cues.love: this must be an object"),
        ({"hints": {"reminders": {"weather": 1}}}, "reminders.weather: .* If a newer Hintsite wrote"),
        ({"hints": {"nudges": {"renamed_from": "reminders"}}}, "nudges.renamed_from: there is no such name"),
        ({"hints": {"new": {"hint": "hi"}}}, "hints.new.keywords: A hint needs keywords"),
        ({"hints": {"no good": {"keywords": ["a"]}}}, "hints.no good.slug: Enter a valid"),
        ({"hints": {"reminders": {"triggers": ["a", "(?<=a)b"]}}}, "triggers.1: .*look-behind"),
        ({"hints": {"reminders": {"variants": {"b": "hi"}}}}, "variants: Other wordings need"),
        ({"hints": {"reminders": {"audience": {"plan": []}}}}, "audience: .*at least one value"),
        ({"hints": {"reminders": {"examples": ["hi you"], "counter_examples": ["hi you"]}}}, "in both lists"),
        ({"rules": {"paused": True}}, "rules.paused: the pause is not configuration"),
        ({"rules": {"daily_cap": -1}}, "rules.daily_cap: .*greater than or equal to 0"),
        ({"rules": {"daily_cap": None}}, "rules.daily_cap: this must be a whole number"),
        ({"rules": {"skip_off_topic": 1}}, "rules.skip_off_topic: this must be true or false"),
        ({"rules": {"min_confidence": 70}}, "rules.min_confidence: .*less than or equal to 1"),
        ({"rules": {"crisis_phrases": ["(open"]}}, r"rules.crisis_phrases: .*\(open"),
        ({"rules": {"crisis_phrases": ["one\ntwo"]}}, "crisis_phrases.0: an entry must fit on one line"),
        ({"replies": {"qestion": "?"}}, "replies.qestion: .*Did you mean question"),
        ({"replies": {"question": "Shall I?"}}, "replies.question: This needs {preference}"),
        ({"replies": {"declined": "no\0"}}, "replies.declined: this holds NUL"),
        ({"replies": {"yes_label": "Yes\nSure"}}, "A label has one line"),
        ({"replies": {"yes_words": ["nope"]}}, "“nope” already means no"),
        ({"replies": {"yes_words": ["meh"], "no_words": ["meh"]}}, "“meh” already means no"),
        ({"replies": {"yes_words": ["..."]}}, "needs a letter or a sign"),
        ({"cues": {"new": {}}}, "cues.new.patterns: This field cannot be blank"),
        ({"cues": {"love": {"kind": "whim"}}}, "cues.love.kind: this must be one of: taste, need, style"),
        ({"cues": {"love": {"patterns": ["i like " * 300]}}}, "cues.love.patterns: These cannot be used"),
        ({"cues": {"love": {}, "love ": {}}}, "this name appears twice"),
        ({"cues": {"a": {"renamed_from": "love"}, "b": {"renamed_from": "love"}}}, "a is renamed from the same row"),
        ({"categories": {"a.b.c": {}}}, "categories.a.b.c.slug: Use one name"),
        ({"categories": {"work": {"keys": {"a/b": {}}}}}, "keys.a/b.name: Use letters"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_nothing_is_written(config, damage, complaint):
    before = config.export()
    with pytest.raises(CommandError, match=rf"^line \d+: .*{complaint}"):
        config.apply(**EDITS | damage)
    assert config.export() == before


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"version": 1,\n"rules": {\n"daily_cap": "3"}}', "line 3: rules.daily_cap"),
        ('{"version": 1, "cues": {"love": {},\n"love": {}}}', "line 2: the key 'love' appears twice"),
        ('{"rules": {"daily_cap": 1}}', 'version: the file must say "version": 1'),
        ('{"reminders": null}', "reminders: this must be an object"),
        ("[]", "must be a JSON object"),
    ],
)
def test_a_file_of_another_shape_is_refused(config, text, complaint):
    with pytest.raises(CommandError, match=complaint):
        config.load(text)


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_is_read_the_same_however_it_was_saved(config, save):
    loose = {"version": 1.0, "categories": {" cafés ": {"vocabulary": [" crème ", ""]}}, "rules": {"daily_cap": 2.0}}
    config.load(save(json.dumps(loose, indent=2, ensure_ascii=False)))
    assert (Category.objects.get(slug="cafés").vocabulary, Rules.objects.get().daily_cap) == ("crème", 2)


def test_the_report_holds_no_terminal_codes(config):
    assert "+ \\x1b[2Jdesk" in config.apply("--dry-run", categories={"work": {"vocabulary": ["\x1b[2Jdesk"]}})


def test_a_failure_at_the_last_write_leaves_nothing(config, monkeypatch):
    def fail(_):
        raise OperationalError("disk full")

    monkeypatch.setattr(Move.objects, "bulk_create", fail)
    before = everything_stored()
    with pytest.raises(CommandError, match="disk full"):
        config.apply(**EDITS)
    assert everything_stored() == before


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda: Rules.objects.update(paused=True),
        lambda: Hint.objects.filter(slug="reminders").delete(),
        lambda: Hint.objects.create(slug="recipes", keywords="theirs"),
    ],
)
def test_an_edit_during_the_import_is_not_written_over(db, meanwhile):
    changes = planned(**EDITS)
    meanwhile()
    before = everything_stored()
    with pytest.raises(WrongState, match="Run it again"):
        write(changes)
    assert everything_stored() == before


def test_checking_takes_no_lock_and_writing_goes_in_bulk(db, encoded):
    hints = {f"h{n}": {"examples": [f"tell me about topic {n}"]} for n in range(200)}
    with CaptureQueriesContext(connection) as checking:
        changes = planned(hints=hints)
    assert all(query["sql"].startswith("SELECT") and "FOR UPDATE" not in query["sql"] for query in checking)
    with CaptureQueriesContext(connection) as writing:
        write(changes)
    assert Hint.objects.filter(slug__in=hints).count() == 200
    assert len(writing) < 20
    assert encoded == []


def test_the_labels_for_forgetting_are_checked_as_in_the_admin(config):
    config.apply(replies={"keep_label": "Keep it", "forget_label": "Erase"})
    labels = VoiceLine.objects.filter(name__in=["keep_label", "forget_label"])
    assert {row.name: row.text for row in labels} == {"keep_label": "Keep it", "forget_label": "Erase"}
    with pytest.raises(CommandError, match="“Okay” already means yes"):
        config.apply(replies={"keep_label": "Okay"})
