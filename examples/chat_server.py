"""A small chat server with an LLM, hints, memory, and a link to the user's own page. README.md says how to run it."""

import html
import os
import sys
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs
from uuid import uuid4

from openai import OpenAI, OpenAIError

from hintsite_client import Client, HintsiteError

MODEL = os.environ.get("OPENAI_MODEL", "gpt-4o-mini")
MAX_TOOL_ROUNDS = 4
PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Chat</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
<style>
  body {{ max-width: 36rem; margin: auto; padding: 1rem; font: 1rem/1.4 system-ui }}
  p {{ width: fit-content; padding: .5rem .8rem; border-radius: 1rem; background: #8883; white-space: pre-wrap;
       overflow-wrap: anywhere }}
  .user {{ margin-left: auto; background: #1f5fbf; color: white }}
  form {{ display: flex; gap: .5rem; margin: 1rem 0 }}
  input {{ flex: 1 }} input, button {{ padding: .6rem; font: inherit }}
</style>
{bubbles}
<form method="post"><input name="message" aria-label="Message" required autofocus><button>Send</button></form>
<a href="/memory">What I remember about you</a>"""

hintsite = Client(os.environ["HINTSITE_URL"], os.environ["HINTSITE_KEY"], chat_timeout=2)
llm = OpenAI()
chats: dict[str, list[Any]] = {}  # By user id. A real server has accounts and a database.


def respond(user_id: str, message: str) -> list[str]:
    """The bubbles to send."""
    history = chats.get(user_id, [])
    recent = [one["content"] for one in history]
    turn = hintsite.turn(message, user_id, recall=True, recent_messages=recent)  # None if the service is down.
    if turn and turn.handled:
        return turn.join()
    system = f"You are a friendly assistant. Answer briefly.\n{turn.prompt if turn else ''}"
    messages: list[Any] = [{"role": "system", "content": system}, *history, {"role": "user", "content": message}]
    tools: dict[str, Any] = {"tools": hintsite.tools("openai")} if turn else {}
    for _ in range(MAX_TOOL_ROUNDS):
        try:
            reply = llm.chat.completions.create(model=MODEL, messages=messages, **tools).choices[0].message
        except OpenAIError:
            return turn.join("The LLM did not answer.") if turn else ["The LLM did not answer."]
        if not (turn and reply.tool_calls):
            break
        messages.append(reply)
        for call in (call for call in reply.tool_calls if call.type == "function"):
            result = turn.run_tool(call.function.name, call.function.arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return turn.join(reply.content) if turn else [reply.content or ""]


class Chat(BaseHTTPRequestHandler):
    def parse_request(self) -> bool:
        if is_valid := super().parse_request():
            cookie = SimpleCookie(self.headers.get("Cookie", "")).get("guest")
            self.user_id = cookie.value if cookie and cookie.value in chats else uuid4().hex
            chats.setdefault(self.user_id, [])
        return is_valid

    def do_GET(self) -> None:
        if self.path != "/memory":
            said = (f'<p class="{one["role"]}">{html.escape(one["content"])}</p>' for one in chats[self.user_id])
            return self.answer(200, PAGE.format(bubbles="\n".join(said)))
        try:  # A link lasts 15 minutes, so it is made when it is wanted.
            self.answer(303, location=hintsite.create_memory_link(self.user_id).url)
        except HintsiteError:
            self.answer(503, "Your memory cannot be reached just now.")

    def do_POST(self) -> None:
        form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace"))
        for message in form.get("message", [])[:1]:
            bubbles = [{"role": "assistant", "content": bubble} for bubble in respond(self.user_id, message)]
            chats[self.user_id] += [{"role": "user", "content": message}, *bubbles]
        self.answer(303, location="/")

    def answer(self, status: int, page: str = "", location: str = "") -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Set-Cookie", f"guest={self.user_id}; HttpOnly; SameSite=Lax")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(page.encode())


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8080), Chat)
    sys.stdout.write(f"Chat at http://127.0.0.1:{server.server_port}\n")
    sys.stdout.flush()
    server.serve_forever()
