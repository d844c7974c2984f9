"""The chat loops that the manual prints, run as a reader would run them."""

import re
import subprocess
import sys

from tests.support.servers import ROOT

MANUAL = (ROOT / "docs/integrating.md").read_text()
[CHAT_LOOP, TOOL_LOOP] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
# The loop runs with no Django, and with a patience that a busy test machine needs.
PRELUDE = """
import sys
sys.modules["django"] = None
import hintsite_client
hintsite_client.Client.__init__.__kwdefaults__["chat_timeout"] = 20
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


def check_the_python_loop(server):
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
