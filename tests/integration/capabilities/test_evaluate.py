import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.database import everything_stored
from tests.support.messages import BILL, GMAIL, TRIP

LABELLED = [(TRIP, "trip_planner"), ("going to bed", "trip_planner"), (BILL, "bill_split"), (GMAIL, ""), ("hello", "")]
AS_CSV = "message,expect\n" + "".join(f'"{message}",{expect}\n' for message, expect in LABELLED)


@pytest.fixture
def evaluate(db, tmp_path):
    def evaluate(content, *options):
        (tmp_path / "labelled").write_text(content)
        call_command("evaluate", str(tmp_path / "labelled"), *options, stdout=(output := StringIO()))
        return json.loads(output.getvalue()) if "--json" in options else output.getvalue()

    return evaluate


def test_it_scores_each_hint_and_the_total_and_lists_the_misses(evaluate, set_rules):
    set_rules(paused=True)
    before, scores = everything_stored(), evaluate(AS_CSV, "--json")
    assert scores["total"] == {"wanted": 3, "shown": 3, "right": 2, "precision": 2 / 3, "recall": 2 / 3}
    rates = {slug: (each["precision"], each["recall"]) for slug, each in scores["hints"].items()}
    assert rates == {"trip_planner": (1, 0.5), "bill_split": (1, 1), "gmail_connect": (0, None)}
    assert scores["misses"] == [
        {"line": 3, "message": "going to bed", "expect": "trip_planner", "got": None, "reason": "off_topic"},
        {"line": 5, "message": GMAIL, "expect": None, "got": "gmail_connect", "reason": "shown"},
    ]
    assert everything_stored() == before


def test_json_lines_give_the_same_figures_with_a_null_or_no_label(evaluate):
    rows = [{"message": message, "expect": expect or None} for message, expect in LABELLED]
    del rows[-1]["expect"]
    assert evaluate("\n".join(map(json.dumps, rows)), "--json")["total"] == evaluate(AS_CSV, "--json")["total"]


def test_the_table_names_each_miss(evaluate):
    table = evaluate(AS_CSV)
    assert table.splitlines()[4].split() == ["Total", "3", "3", "2", "0.667", "0.667"]
    assert "line 3: expected trip_planner, got no hint (off_topic): 'going to bed'" in table


@pytest.mark.parametrize("rate", ["precision", "recall"])
def test_it_fails_below_a_minimum(evaluate, rate):
    assert "Total" in evaluate(AS_CSV, f"--min-{rate}=0.66")
    with pytest.raises(CommandError, match=f"{rate} is 0.667, under 0.67"):
        evaluate(AS_CSV, f"--min-{rate}=0.67")


def test_showing_nothing_passes_only_where_nothing_was_wanted(evaluate):
    assert "no data" in evaluate("message,expect\nhello,\n", "--min-precision=1", "--min-recall=1")
    with pytest.raises(CommandError, match="precision"):
        evaluate("message,expect\nhello,trip_planner\n", "--min-precision=0.5")


@pytest.mark.parametrize(
    ("content", "option", "cause"),
    [
        ("message,expect\nhello,trip_planer\n", "--json", "line 2: expect: no hint has the slug 'trip_planer'"),
        ("message,label\nhello,trip_planner\n", "--json", "named expect, not 'label'"),
        ("text,expect\nhello,\n", "--json", "no column named message"),
        ("message,expect\n", "--json", "no messages"),
        ('{"message": 5, "expect": null}', "--json", "line 1: message must be there, as text"),
        ('{"message": null}', "--json", "line 1: message must be there"),
        (AS_CSV, "--min-recall=90", "from 0 to 1"),
    ],
)
def test_bad_input_names_its_cause(evaluate, content, option, cause):
    with pytest.raises(CommandError, match=cause):
        evaluate(content, option)
