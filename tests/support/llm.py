"""What a stand-in for an LLM service answers, in each API's form."""

import json

from tests.support.stub import answer

COMPLETIONS, RESPONSES, MESSAGES = "/v1/chat/completions", "/v1/responses", "/v1/messages"
KIWI = {"value": "kiwi", "polarity": "avoid", "kind": "need", "note": "allergy"}
KIWI |= {"qualifier": None, "expires_at": None, "replaces": None}


def _json(body):
    return answer(body, **{"Content-Type": "application/json"})


def completion(text=None, calls=()):
    message = {"role": "assistant", "content": text}
    for number, (name, arguments) in enumerate(calls):
        function = {"name": name, "arguments": json.dumps(arguments)}
        message.setdefault("tool_calls", []).append({"id": f"call{number}", "type": "function", "function": function})
    return _json({"choices": [{"index": 0, "message": message}]})


def streamed_completion(text, name, arguments):
    """The text and the arguments come a letter at a time."""
    start = {"index": 0, "id": "call0", "type": "function", "function": {"name": name, "arguments": ""}}
    deltas = [{"role": "assistant"}, *({"content": letter} for letter in text), {"tool_calls": [start]}]
    deltas += [{"tool_calls": [{"index": 0, "function": {"arguments": letter}}]} for letter in json.dumps(arguments)]
    choices = [{"index": 0, "delta": delta} for delta in deltas] + [{"index": 0, "delta": {}, "finish_reason": "stop"}]
    chunk = {"id": "c", "object": "chat.completion.chunk", "created": 0, "model": "any"}
    events = [json.dumps(chunk | {"choices": [choice]}) for choice in choices] + ["[DONE]"]
    return answer("".join(f"data: {event}\n\n" for event in events).encode(), **{"Content-Type": "text/event-stream"})


def response(name, arguments):
    return _json(
        {"output": [{"type": "function_call", "call_id": "c", "name": name, "arguments": json.dumps(arguments)}]}
    )


def anthropic_message(name, arguments):
    block = {"type": "tool_use", "id": "c", "name": name, "input": arguments}
    return _json({"type": "message", "role": "assistant", "content": [block]})
