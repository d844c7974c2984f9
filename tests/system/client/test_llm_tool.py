"""The clients' tools, through OpenAI's and Anthropic's own SDKs. A stub on loopback stands in for the model."""

import asyncio
import json
import time

import anthropic
import openai
import pytest
from openai.types.chat import ChatCompletionFunctionToolParam
from openai.types.responses import FunctionToolParam
from pydantic import TypeAdapter

from hintsite_client import AsyncClient, Client
from tests.support import llm as stand_in
from tests.support.chat_loop import TOOL_LOOP
from tests.support.drivers import Raised
from tests.support.llm import COMPLETIONS, KIWI, MESSAGES, RESPONSES, completion
from tests.support.stub import PATIENT, refusal

PROPOSE, FORGET, LIST = "propose_preference", "forget_preference", "list_preferences"
SDK_TYPES = {
    "openai": ChatCompletionFunctionToolParam,
    "openai-responses": FunctionToolParam,
    "anthropic": anthropic.types.ToolParam,
}


@pytest.fixture
def llm(stub):
    http = openai.DefaultHttpxClient(trust_env=False)
    with openai.OpenAI(base_url=f"{stub.url}/v1", api_key="none", http_client=http) as llm:
        yield llm


@pytest.fixture
def client(live):
    with Client(live.url, live.key, **PATIENT) as client:
        yield client


def respond_by_the_manual(client, llm, user_id, message):
    exec(TOOL_LOOP, names := {})
    return names["respond"](client, llm, "any", user_id, message)


@pytest.mark.parametrize("api", SDK_TYPES)
def test_both_clients_give_the_same_tools_in_the_sdks_form(driver, stub, api):
    driver.connect(stub.url, "key")
    assert driver.call("tools", {"api": api}) == Client.tools(api)
    for tool in Client.tools(api):
        checked = TypeAdapter(SDK_TYPES[api]).validate_python(tool)  # It drops unknown keys.
        assert (checked.keys(), checked.get("function", checked)["strict"]) == (tool.keys(), True)
    with pytest.raises(Raised, match="anthropic"):
        driver.call("tools", {"api": "gemini"})


def through_openai(llm, stub):
    stub.on(COMPLETIONS, completion(calls=[(PROPOSE, KIWI)]))
    reply = llm.chat.completions.parse(model="any", messages=[], tools=Client.tools("openai"))  # Only strict ones pass.
    [call] = reply.choices[0].message.tool_calls
    return call.function.name, call.function.parsed_arguments


def through_openai_responses(llm, stub):
    stub.on(RESPONSES, stand_in.response(PROPOSE, KIWI))
    [call] = llm.responses.create(model="any", input="hi", tools=Client.tools("openai-responses")).output
    return call.name, call.arguments


def through_anthropic(_, stub):
    stub.on(MESSAGES, stand_in.anthropic_message(PROPOSE, KIWI))
    http = anthropic.DefaultHttpxClient(trust_env=False)
    with anthropic.Anthropic(base_url=stub.url, api_key="none", http_client=http) as llm:
        [call] = llm.messages.create(model="any", max_tokens=9, messages=[], tools=Client.tools("anthropic")).content
    return call.name, call.input


@pytest.mark.parametrize("through", [through_openai, through_openai_responses, through_anthropic])
def test_a_call_from_each_sdk_is_saved_on_a_yes(client, llm, stub, user_id, through):
    turn = client.turn("put what my doctor said on file", user_id, detect=False)
    assert "will be asked" in turn.run_tool(*through(llm, stub))
    reply, question = turn.join("sure")
    assert (reply, "kiwi" in question, client.list_preferences(user_id)) == ("sure", True, [])
    client.turn("yes", user_id)
    assert [(one.value, one.kind) for one in client.list_preferences(user_id)] == [("kiwi", "need")]


@pytest.mark.parametrize(("text", "saved"), [("noted", 1), ("anything else?", 0)])
def test_a_streamed_reply_is_not_sent_twice_and_its_question_still_counts(client, llm, stub, user_id, text, saved):
    stub.on(COMPLETIONS, stand_in.streamed_completion(text, PROPOSE, KIWI))
    turn = client.turn("put what my doctor said on file", user_id, detect=False)
    with llm.chat.completions.stream(model="any", messages=[], tools=client.tools("openai")) as stream:
        reply = stream.get_final_completion().choices[0].message
    turn.run_tool(reply.tool_calls[0].function.name, reply.tool_calls[0].function.arguments)
    assert ["kiwi" in bubble for bubble in turn.join(reply.content, streamed=True)] == [True] * saved
    client.turn("yes", user_id)
    assert len(client.list_preferences(user_id)) == saved


class Conversation:
    def __init__(self, driver, live, user_id):
        self.driver, self.user_id = driver, user_id
        driver.connect(live.url, live.key, **PATIENT)

    def say(self, message, **fields):
        return self.driver.call("turn", {"message": message, "user_id": self.user_id, **fields}, keep="turn")

    def run(self, name, arguments=None):
        return self.driver.call("run_tool", {"name": name, "arguments": arguments}, on="turn")

    def answer(self, *messages):
        self.driver.call("join", {"reply": "ok"}, on="turn")
        for message in messages:
            time.sleep(1)  # An answer within a second of the one before does not count.
            self.say(message)
            self.driver.call("join", {"reply": None}, on="turn")
        return [json.loads(line) for line in self.run(LIST).splitlines()[1:]]


@pytest.fixture
def chat(driver, live, user_id):
    yield Conversation(driver, live, user_id)
    driver.call("close", {})


def test_the_tools_list_replace_and_forget_under_the_consent_rule(chat):
    chat.say("hello")
    assert chat.run(LIST) == "Nothing is saved."
    chat.run(PROPOSE, KIWI | {"user_id": "someone else"})
    [kiwi] = chat.answer("yes")
    assert "already saved" in chat.run(PROPOSE, json.dumps(KIWI))

    chat.say("hello")
    chat.run(PROPOSE, KIWI | {"value": "mango", "replaces": kiwi["id"]})
    assert chat.answer("yes") == [kiwi]
    [mango] = chat.answer("replace")

    chat.say("hello")
    chat.run(FORGET, {"id": mango["id"]})
    assert (mango["value"], chat.answer("yes"), chat.answer("forget")) == ("mango", [mango], [])


def test_bad_arguments_give_a_sentence(chat):
    chat.say("hello")
    for name, arguments, cause in [
        ("save_now", {}, "no such tool"),
        (PROPOSE, '{"value": "ki', "one JSON object"),
        (PROPOSE, [KIWI], "one JSON object"),
        (PROPOSE, None, "value"),
        (PROPOSE, KIWI | {"value": {"a": 1}}, "value"),
        (PROPOSE, KIWI | {"polarity": "love"}, "like or avoid"),
        (PROPOSE, KIWI | {"expires_at": "pronto"}, "expires_at"),
        (PROPOSE, KIWI | {"replaces": "kiwi"}, LIST),
        (FORGET, {"id": 7}, LIST),
    ]:
        assert cause in chat.run(name, arguments)
    assert chat.answer("yes") == []


@pytest.mark.parametrize(("field", "cause"), [("is_group", "group chat"), ("private", "private chat")])
def test_nothing_is_proposed_in_a_group_or_a_private_chat(chat, field, cause):
    chat.say("hello", **{field: True})
    assert cause in chat.run(PROPOSE, KIWI)
    assert ("not shown" in chat.run(LIST)) == (field == "is_group")


def test_an_outage_gives_a_sentence(driver, stub):
    stub.on("proposals", refusal(500))
    driver.connect(stub.url, "key", **PATIENT)
    driver.call("turn", {"message": "hi", "user_id": "u1"}, keep="turn")
    assert "cannot be reached" in driver.call("run_tool", {"name": PROPOSE, "arguments": KIWI}, on="turn")
    driver.call("close", {})


def test_calls_that_are_awaited_together_are_asked_one_at_a_time(live, user_id):
    async def bubbles():
        async with AsyncClient(live.url, live.key, **PATIENT) as client:
            turn = await client.turn("hello", user_id)
            await asyncio.gather(*(turn.run_tool(PROPOSE, KIWI | {"value": value}) for value in ("kiwi", "mango")))
            return turn.join(), len(await client.list_proposals(user_id))

    [question], waiting = asyncio.run(bubbles())
    assert ("kiwi" in question, waiting) == (True, 2)


def test_the_manuals_loop_is_short_and_saves_on_a_yes(client, llm, stub, user_id):
    assert len(TOOL_LOOP.splitlines()) < 20
    stub.on(COMPLETIONS, completion(calls=[(LIST, {})]), completion(calls=[(PROPOSE, KIWI)]), completion("sure"))
    reply, question = respond_by_the_manual(client, llm, user_id, "put what my doctor said on file")
    assert (reply, "kiwi" in question) == ("sure", True)
    *_, calling, result = stub.bodies(COMPLETIONS)[-1]["messages"]
    assert calling["tool_calls"][0]["id"] == result["tool_call_id"]
    assert respond_by_the_manual(client, llm, user_id, "yes")[0].startswith("✓ Saved")
    respond_by_the_manual(client, llm, user_id, "any ideas for a snack?")
    assert '"avoid": "kiwi"' in stub.bodies(COMPLETIONS)[-1]["messages"][0]["content"]


def test_the_manuals_loop_goes_on_without_the_service(llm, stub):
    stub.on("turns", refusal(500))
    stub.on(COMPLETIONS, completion("hello"))
    with Client(stub.url, "key", **PATIENT) as client:
        assert respond_by_the_manual(client, llm, "u1", "hi") == ["hello"]
