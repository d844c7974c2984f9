"""The script that fits the topics' weights, and the file that it wrote."""

import json

import pytest

from hintsite.language.topics import weights
from training import fit_topics


def test_the_shipped_weights_are_those_of_the_scripts_designs():
    shipped = json.loads(weights.FILE.read_text(encoding="utf-8"))
    assert set(shipped) == set(fit_topics.DESIGNS) == set(weights.Case)
    for case, design in fit_topics.DESIGNS.items():
        assert set(shipped[case].pop("by_words")) == {*design.by_words, "bias"}
        assert set(shipped[case].pop("by_both")) >= set(design.by_both)
        assert shipped[case] == design.doubt


def test_each_invented_hint_is_whole_and_labels_a_message_once():
    for slug, hint in fit_topics.read_hints().items():
        lines = [line for name in ("examples", "counter_examples", "wanted", "unwanted") for line in hint[name]]
        assert hint["keywords"], slug
        assert len(set(lines)) == len(lines), slug


def test_regression_finds_the_odds_beside_a_fixed_weight():
    rows = [({"x": x, "set": 1.0}, (turn < 1) != (x > 0)) for x in (-1.0, 1.0) for turn in range(4)] * 100
    assert fit_topics.regress(rows, ["x"], {"set": 2.0}) == pytest.approx({"x": 1.1, "set": 2, "bias": -2}, abs=0.02)
