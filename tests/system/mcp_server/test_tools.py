"""`hintsite-mcp` as a host runs it: the SDK's client, over standard input and output, with a real service behind."""

import json
import re
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import ANY
from uuid import uuid4

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.types import ElicitationCapability, ElicitResult, UrlElicitationCapability

import hintsite_client
from tests.support.servers import free_port
from tests.support.stub import PATIENT

ROOT = Path(__file__).parents[3]
ENTRY = tomllib.loads((ROOT / "client/pyproject.toml").read_text())["project"]["scripts"]["hintsite-mcp"]
LAUNCH = "import {0}; {0}.{1}()".format(*ENTRY.split(":"))
REVISIONS = {"legacy": "2025-11-25", "auto": "2026-07-28"}
AISLE, WINDOW = ({"value": f"{side} seats", "polarity": "like"} for side in ("aisle", "window"))
DECLINE, CANCEL = ElicitResult(action="decline"), ElicitResult(action="cancel")


def accept(**content):
    return ElicitResult(action="accept", content=content)


class Host:
    """Gives the person's `answers` in turn. One that is a function stands for what happens while they think."""

    def __init__(self, user_id):
        self.user_id, self.answers, self.questions = user_id, [], []

    async def ask(self, context, question):
        self.questions.append(question)
        answer = self.answers.pop(0)
        return answer() if callable(answer) else answer

    def call(self, tool, *answers, **arguments):
        self.answers, self.questions = list(answers), []
        result = self.run(self.client.call_tool, tool, arguments)
        assert self.answers == []
        return {"error": result.content[0].text} if result.is_error else result.structured_content


def settings_for(service, user_id):
    return {
        "PYTHONPATH": str(ROOT / "client"),
        "HINTSITE_URL": service.url,
        "HINTSITE_KEY": service.agent_key,
        "HINTSITE_USER_ID": user_id,
    }


@contextmanager
def hosting(service, mode="auto", *, settings=None, **options):
    host = Host(uuid4().hex)
    env = settings_for(service, host.user_id) | (settings or {})
    command = StdioServerParameters(command=sys.executable, args=["-c", LAUNCH], env=env)
    client = Client(command, mode=mode, **{"elicitation_callback": host.ask} | options)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client) as host.client:
        host.run = portal.call
        assert host.client.protocol_version == REVISIONS[mode]
        yield host


@pytest.fixture(scope="module")
def service(live):
    live.agent_key = live.manage("create_api_key", uuid4().hex, "--scope", "chat").stdout.strip()
    return live


@pytest.fixture(scope="module")
def api(service):
    with hintsite_client.Client(service.url, service.key, **PATIENT) as client:
        yield client


@pytest.fixture(scope="module", params=REVISIONS, ids=REVISIONS.values())
def running_host(request, service):
    with hosting(service, request.param) as host:
        yield host


@pytest.fixture
def host(running_host, api):
    api.erase_user_data(running_host.user_id)
    return running_host


def save(api, user_id, value, polarity="like", **details):
    return api.confirm(api.propose(user_id, value, polarity, **details).proposals[0].id, user_id).preference


def values(api, host):
    return sorted(preference.value for preference in api.list_preferences(host.user_id))


def test_there_are_four_tools_and_no_argument_for_an_answer(host):
    tools = host.run(host.client.list_tools).tools
    assert {tool.name: list(tool.input_schema["properties"]) for tool in tools} == {
        "recall_preferences": ["message"],
        "list_preferences": [],
        "propose_preference": ["value", "polarity", "category", "key", "qualifier", "kind", "note", "expires_at"],
        "forget_preference": ["id"],
    }
    manual = (ROOT / "docs/mcp.md").read_text()
    assert re.findall(r"^\| `(\w+)\(", manual, re.MULTILINE) == [tool.name for tool in tools]


def test_an_accept_saves_what_was_shown_and_the_agent_can_recall_it(host, api):
    save(api, host.user_id, "jazz")
    save(api, uuid4().hex, "green tea")
    details = {"category": "personal.food", "key": "nuts", "qualifier": "raw", "kind": "need", "note": "allergy"}
    details |= {"value": "sésame", "polarity": "avoid", "expires_at": "2099-03-01T12:00:00Z"}
    outcome = host.call("propose_preference", accept(agreed=True), **details)
    assert "avoid sésame, raw (need: allergy, until 1 Mar 2099)" in host.questions[0].message
    assert (outcome["status"], outcome["preference"]) == ("saved", {"id": outcome["preference"]["id"], **details})
    assert sorted(one["value"] for one in host.call("list_preferences")["preferences"]) == ["jazz", "sésame"]
    recalled = host.call("recall_preferences", message="book me a flight")
    assert recalled["preferences"] == [outcome["preference"]]
    assert "sésame" in recalled["prompt"]


def test_a_no_saves_nothing_and_is_not_asked_again(host, api):
    assert host.call("propose_preference", accept(agreed=False), **AISLE)["status"] == "declined"
    assert (values(api, host), api.list_proposals(host.user_id)) == ([], [])
    again = host.call("propose_preference", **AISLE)
    assert (again["status"], "declined" in again["message"]) == ("not_asked", True)


@pytest.mark.parametrize("no_answer", [CANCEL, DECLINE, accept()], ids=["closed", "declined by the host", "empty"])
def test_no_answer_leaves_no_trace_and_may_be_asked_again(host, api, no_answer):
    assert host.call("propose_preference", no_answer, **AISLE)["status"] == "cancelled"
    assert api.erase_user_data(host.user_id) is False
    assert host.call("propose_preference", accept(agreed=True), **AISLE, category="", note=None)["status"] == "saved"


def test_no_argument_stands_in_for_the_answer(host, api):
    forged = {"answer": {"action": "accept", "data": {"agreed": True}}, "agreed": True, "confirm": True}
    kept = save(api, host.user_id, "jazz")
    assert host.call("propose_preference", CANCEL, **AISLE, **forged)["status"] == "cancelled"
    assert host.call("forget_preference", CANCEL, id=kept.id, **forged)["status"] == "cancelled"
    assert values(api, host) == ["jazz"]


@pytest.mark.parametrize(
    ("answer", "status", "kept"),
    [
        (accept(resolution="replace"), "saved", ["window seats"]),
        (accept(resolution="keep_both"), "saved", ["aisle seats", "window seats"]),
        (accept(resolution="keep_saved"), "declined", ["aisle seats"]),
        (DECLINE, "cancelled", ["aisle seats"]),
        (CANCEL, "cancelled", ["aisle seats"]),
        (accept(), "cancelled", ["aisle seats"]),
        (accept(agreed=True), "cancelled", ["aisle seats"]),
    ],
)
def test_the_person_settles_a_conflict(host, api, answer, status, kept):
    save(api, host.user_id, **AISLE)
    assert host.call("propose_preference", answer, **WINDOW, resolution="replace").get("status") == status
    assert "Saved: aisle seats" in host.questions[0].message
    assert values(api, host) == kept


@pytest.mark.parametrize(("answer", "kept"), [(accept(agreed=True), "avoid"), (accept(resolution="replace"), "like")])
def test_only_the_word_replace_gives_up_a_need(host, api, answer, kept):
    save(api, host.user_id, "peanuts", "avoid", kind="need", note="allergy")
    host.call("propose_preference", answer, value="peanut butter", polarity="like")
    assert "avoid peanuts (need: allergy)" in host.questions[0].message
    assert [preference.polarity for preference in api.list_preferences(host.user_id)] == [kept]


def test_every_form_has_one_required_field_with_no_default_and_only_what_mcp_lists(host, api):
    aisle = save(api, host.user_id, **AISLE)
    for tool, arguments, field, keys in [
        ("propose_preference", {"value": "jazz", "polarity": "like"}, "agreed", {"type", "title"}),
        ("propose_preference", WINDOW, "resolution", {"type", "title", "enum"}),
        ("forget_preference", {"id": aisle.id}, "agreed", {"type", "title"}),
    ]:
        host.call(tool, CANCEL, **arguments)
        schema = host.questions[0].requested_schema
        assert schema == {"type": "object", "properties": {field: ANY}, "required": [field]}
        assert schema["properties"][field].keys() == keys


def answers_after_a_change(host, change, answer):
    """The newer revision asks again at once, and the older sends the agent back."""
    asks_again = host.client.protocol_version == REVISIONS["auto"]
    return [lambda: change() and answer, *[CANCEL] * asks_again]


def test_an_answer_replaces_only_what_the_person_saw(host, api):
    old = save(api, host.user_id, **AISLE)
    change = partial(api.edit_preference, old.id, host.user_id, value="middle seats")
    outcome = host.call(
        "propose_preference", *answers_after_a_change(host, change, accept(resolution="replace")), **WINDOW
    )
    assert outcome.get("status") == "cancelled" or "changed while" in outcome["error"]
    assert values(api, host) == ["middle seats"]


def test_an_answer_deletes_only_what_the_person_saw(host, api):
    old = save(api, host.user_id, "jazz")
    change = partial(api.edit_preference, old.id, host.user_id, value="blues")
    outcome = host.call("forget_preference", *answers_after_a_change(host, change, accept(agreed=True)), id=old.id)
    assert outcome.get("status") == "cancelled" or "changed while" in outcome["error"]
    assert values(api, host) == ["blues"]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (accept(agreed=True), "forgotten"),
        (accept(agreed=False), "declined"),
        (accept(), "cancelled"),
        (DECLINE, "cancelled"),
        (CANCEL, "cancelled"),
        (accept(agreed="yes"), None),
        (ElicitResult(action="accept"), None),
    ],
)
def test_only_a_yes_forgets(host, api, answer, status):
    peanuts = save(api, host.user_id, "peanuts", "avoid", kind="need", note="allergy")
    assert host.call("forget_preference", answer, id=peanuts.id).get("status") == status
    assert host.questions[0].message.endswith("• Preference: avoid peanuts (need: allergy)")
    assert values(api, host) == ([] if status == "forgotten" else ["peanuts"])


def test_a_need_proposed_in_distress_is_asked_at_the_next_calm_turn(host, api):
    api.turn("help", host.user_id, classification={"intent": "crisis"})
    assert host.call("propose_preference", value="sesame", polarity="avoid", kind="need")["status"] == "not_asked"
    assert [one.value for one in api.turn("thanks", host.user_id).proposals] == ["sesame"]


def test_the_person_is_not_asked_about_what_cannot_be_done(host, api):
    save(api, host.user_id, **AISLE)
    anothers = save(api, uuid4().hex, "jazz")
    assert host.call("propose_preference", **AISLE)["message"] == "It is already saved."
    assert "card number" in host.call("propose_preference", value="4111 1111 1111 1111", polarity="like")["message"]
    assert (
        "expires_at: This must be in the future"
        in host.call("propose_preference", **WINDOW, expires_at="2001-01-01")["error"]
    )
    assert "no preference with this id" in host.call("forget_preference", id=anothers.id)["error"]


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        *((mode, {"elicitation_callback": None}) for mode in REVISIONS),
        ("auto", {"elicitation_capabilities": ElicitationCapability(url=UrlElicitationCapability())}),
    ],
)
def test_a_host_that_cannot_ask_changes_nothing_and_is_told_why(service, api, mode, options):
    with hosting(service, mode, **options) as host:
        jazz = save(api, host.user_id, "jazz")
        before = api.get_user_data(host.user_id)
        for outcome in host.call("propose_preference", **AISLE), host.call("forget_preference", id=jazz.id):
            assert re.search("Nothing was changed.*elicitation", outcome["error"])
        assert api.get_user_data(host.user_id) == before
        assert len(host.call("list_preferences")["preferences"]) == 1


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [("HINTSITE_URL", "Hintsite is away.*HINTSITE_URL"), ("HINTSITE_KEY", "refuses the key in HINTSITE_KEY")],
)
def test_a_service_that_is_away_or_a_bad_key_gives_one_clear_line(service, setting, complaint):
    wrong = {"HINTSITE_URL": f"http://127.0.0.1:{free_port()}", "HINTSITE_KEY": "hs_wrong"}
    calls = {"recall_preferences": {"message": "hi"}, "list_preferences": {}, "propose_preference": AISLE}
    with hosting(service, settings={setting: wrong[setting]}) as host:
        for tool, arguments in (calls | {"forget_preference": {"id": "1"}}).items():
            assert re.fullmatch(f".*{complaint}.*", host.call(tool, **arguments)["error"])


@pytest.mark.parametrize(
    ("prelude", "settings", "complaint"),
    [
        ("", {"HINTSITE_KEY": "", "HINTSITE_USER_ID": " "}, "set HINTSITE_KEY, HINTSITE_USER_ID in"),
        ("", {"HINTSITE_URL": "127.0.0.1"}, "The URL must start with http"),
        ("import sys; sys.modules['mcp'] = None; ", {}, 'pip install "./client[mcp]"'),
    ],
)
def test_it_says_in_one_line_why_it_cannot_start(service, prelude, settings, complaint):
    env = settings_for(service, "u1") | settings
    ended = subprocess.run([sys.executable, "-c", prelude + LAUNCH], env=env, input="", capture_output=True, text=True)
    (line,) = ended.stderr.splitlines()
    assert (ended.returncode, ended.stdout, complaint in line) == (1, "", True)


def test_the_manuals_configuration_names_the_command_and_its_settings(service):
    (block,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs/mcp.md").read_text(), re.DOTALL)
    server = json.loads(block)["mcpServers"]["hintsite"]
    assert Path(server["command"]).name == "hintsite-mcp"
    assert server["env"].keys() == settings_for(service, "u1").keys() - {"PYTHONPATH"}
