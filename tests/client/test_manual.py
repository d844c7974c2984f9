"""docs/integrating.md does what it says."""

import re
import subprocess
import sys
from pathlib import Path

from capabilities.engine.react import REPORTABLE
from capabilities.models import Reason
from hintsite_client import AsyncClient, Client
from tests.client.stub import PATIENT

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/integrating.md").read_text()
[CHAT_LOOP, TOOL_LOOP] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)

# The loop runs with no Django, and with a patience that a busy test machine needs.
PRELUDE = """
import sys
sys.modules["django"] = None
import hintsite_client
hintsite_client.Client.__init__.__kwdefaults__["chat_timeout"] = 5
"""


def hold_a_chat(chat, server, user_id):
    """What the manual tells a reader to type into a chat loop, and what it promises."""

    def say(message, *, lines):
        print(message, file=chat.stdin, flush=True)
        return [chat.stdout.readline().strip() for _ in range(lines)]

    reply, hint = say("planning a vacation to italy", lines=2)
    assert (reply, hint[:25]) == ("got it!", "btw i can help plan trips")
    assert say("I always book aisle seats", lines=8)[-1] == "[Yes] [No] [Edit]"
    assert say("yes", lines=1)[0].startswith("✓ Saved")
    [saved] = server.call("GET", "preferences", params={"user_id": user_id}).json()["results"]
    assert saved["value"] == "aisle seats"

    server.stop()
    assert say("are you still there", lines=1) == ["got it!"]


def test_the_chat_loop_shows_a_hint_saves_a_preference_and_outlives_the_service(server):
    assert len(CHAT_LOOP.splitlines()) <= 20
    with subprocess.Popen(
        [sys.executable, "-X", "utf8", "-c", PRELUDE + CHAT_LOOP],
        cwd=ROOT / "client",
        env={"HINTSITE_URL": server.url, "HINTSITE_KEY": server.key},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as chat:
        hold_a_chat(chat, server, "demo")
    assert chat.returncode == 0


def test_the_tool_loop_asks_one_question_at_a_time_and_saves_on_a_yes(live):
    exec(TOOL_LOOP, manual := {})
    seen = []

    def respond(message, *calls, text="vale"):
        def llm(message, system, tools, tool_results):
            seen.append((system, tool_results))
            return text, calls if tools else []

        return manual["respond"](client, llm, "tool user", message)

    kiwi = {"value": "kiwi", "polarity": "avoid", "kind": "need", "note": "allergy", "user_id": "someone else"}
    with Client(live.url, live.key, **PATIENT) as client:
        reply, question = respond("I love jazz. El kiwi me da alergia.", kiwi, kiwi | {"expires_at": "pronto"})
        asked, failed = seen[-1][1]
        assert (reply, "jazz" in question, asked) == ("vale", True, "The user will be asked.")
        assert failed.startswith("Failed: expires_at")
        assert "kiwi" in respond("no")[-1]
        assert client.list_preferences("tool user") == []
        assert respond("yes")[0].startswith("✓ Saved")
        assert respond("otra vez", kiwi) == ["vale"]
        assert ('"avoid": "kiwi"' in seen[-1][0], seen[-1][1]) == (True, ["Not asked: saved"])

        assert respond("me encanta el té", {"value": "té", "polarity": "like"}, text="¿cuál?") == ["¿cuál?"]
        respond("yes")
        assert [saved.value for saved in client.list_preferences("tool user")] == ["kiwi"]


def test_every_reason_event_and_call_is_in_the_manual():
    calls = [name for name in dir(AsyncClient) if not name.startswith("_")]
    assert [name for name in (*Reason, *REPORTABLE, *calls) if not re.search(rf"`{name}[`(]", MANUAL)] == []
