"""The TypeScript client, packed and installed in an empty project."""

import json
import os
import re
import subprocess

import pytest

from hintsite.openapi.document import document
from tests.support.chat_loop import hold_a_chat
from tests.support.node import PACKAGE, PIPED, run
from tests.support.servers import ROOT
from tests.support.stub import TURN, answer, hang_up, never_answer, refusal

pytestmark = pytest.mark.typescript

MANUAL = (ROOT / "docs/typescript.md").read_text()
[CHAT_LOOP] = re.findall(r"```ts\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def program(project, stub):
    """Runs JavaScript to its end, with a patient client of the stub, and gives what it printed."""

    def run_to_the_end(code, settings=""):
        prelude = f"""
            import assert from "node:assert/strict";
            import {{ Hintsite, Invalid }} from "hintsite-client";
            const settings = {{ url: "{stub.url}", key: "key", chatTimeoutMs: 20000, timeoutMs: 3600000, {settings} }};
            const hintsite = new Hintsite(settings);
        """
        done = run("node", "--input-type=module", "--eval", prelude + code, cwd=project)
        return done.stdout + done.stderr

    return run_to_the_end


def tsc(project, *arguments, check=True):
    types = ["--types", "node", "--typeRoots", PACKAGE / "node_modules/@types"]
    options = ["--strict", "--target", "es2022", "--module", "node16", *types]
    return run(PACKAGE / "node_modules/.bin/tsc", *options, *arguments, cwd=project, check=check)


def test_the_chat_loop_shows_a_hint_saves_a_preference_and_outlives_the_service(project, server):
    assert len(CHAT_LOOP.splitlines()) <= 20
    patient = CHAT_LOOP.replace("new Hintsite({", "new Hintsite({ chatTimeoutMs: 20_000,")  # For a busy test machine.
    (project / "chat.mts").write_text(patient)
    tsc(project, "chat.mts")
    env = os.environ | {"HINTSITE_URL": server.url, "HINTSITE_KEY": server.key}
    with subprocess.Popen(["node", "chat.mjs"], cwd=project, env=env, **PIPED) as chat:
        hold_a_chat(chat, server, "ts-demo")
    assert chat.returncode == 0


def test_every_call_is_in_the_manual(program):
    calls = program("""
        for (const kind of [Hintsite, Object.getPrototypeOf(Hintsite)]) {
          console.log(...Object.getOwnPropertyNames(kind.prototype).filter((name) => name !== "constructor"));
        }
    """).split()
    assert {"turn", "metrics"} <= set(calls)
    assert [name for name in calls if not re.search(rf"[`.]{name}\(", MANUAL)] == []


def test_it_installs_nothing_else_and_can_be_required(project):
    assert [path.name for path in (project / "node_modules").glob("[!.]*")] == ["hintsite-client"]
    code = 'console.log(require("hintsite-client").Hintsite.name)'
    assert run("node", "--eval", code, cwd=project).stdout == "Hintsite\n"


def test_its_types_take_right_calls_and_refuse_wrong_ones(project):
    (project / "types.ts").write_text("""
        import { Conflict, Hintsite, type Preference, type Turn } from "hintsite-client";

        export async function use(hintsite: Hintsite) {
          const turn: Turn | null = await hintsite.turn("hi", { userId: 7, sentAt: new Date(), locale: null });
          const ends: Date | null | undefined = turn?.proposals[0]?.expiresAt;
          const inTheWay: Preference[] = new Conflict("no").conflicts;
          // @ts-expect-error
          turn.join("may be null");
          // @ts-expect-error
          await hintsite.turn("hi", { userId: "u1", is_group: true });
          // @ts-expect-error
          await hintsite.turn("hi", {});
          // @ts-expect-error
          await hintsite.reportEvent("liked", { userId: "u1" });
        }
    """)
    assert tsc(project, "--noEmit", "--lib", "es2022", "types.ts", check=False).stdout == ""


def test_the_drift_check_fails_when_the_document_gains_a_field(package):
    changed = json.loads(json.dumps(document()))
    changed["components"]["schemas"]["Hint"]["properties"]["colour"] = {"type": "string"}
    command = ["node", "scripts/generate.mjs", "--check"]
    done = subprocess.run(command, cwd=package, input=json.dumps(changed), capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("differs from the OpenAPI document")) == (1, 2)


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (PACKAGE / "package-lock.json").read_text()


def test_a_program_that_runs_to_its_end_gives_a_waiting_report_a_last_try(program, stub):
    stub.on("hints/events", hang_up, hang_up, hang_up, answer({"recorded": True}))
    assert program('(await hintsite.turn("hi", { userId: "u1" })).reportUndelivered();') == ""
    assert len(stub.bodies("hints/events")) == 4


@pytest.mark.parametrize("fault", [hang_up, never_answer, refusal(429, retry_after=60)], ids=["away", "silent", "429"])
def test_a_report_that_cannot_go_out_does_not_keep_a_program_alive(program, stub, fault):
    stub.on("turns", hang_up)
    stub.on("hints/events", fault)
    printed = program('await hintsite.turn("hi", { userId: "u1" });', "chatTimeoutMs: 200")
    assert "Closing without reporting what became of 1 messages" in printed


def test_closing_before_an_abrupt_exit_loses_nothing(program, stub):
    program("""
        for (const messageId of ["m1", "m2"]) {
          (await hintsite.turn("hi", { userId: messageId, messageId })).reportUndelivered();
        }
        await hintsite.close();
        process.exit();
    """)
    assert stub.undelivered() == {"m1", "m2"}


def test_a_full_outbox_keeps_the_oldest_reports_and_many_clients_leave_no_listener(program):
    printed = program("""
        let isAway = true;
        const reported = new Set();
        async function fetch(url, { body }) {
          if (isAway) return new Response("", { status: url.endsWith("turns") ? 500 : 503 });
          if (url.endsWith("events")) reported.add(JSON.parse(body).message_id);
          return Response.json({ recorded: true });
        }
        const clients = Array.from({ length: 20 }, () => new Hintsite({ ...settings, fetch, logger: { warn() {} } }));
        for (let id = 0; id < 5005; id++) await clients[0].turn("hi", { userId: id, messageId: id });
        for (const client of clients.slice(1)) await client.turn("hi", { userId: "u1", messageId: 0 });
        isAway = false;
        for (const client of clients) await client.close();
        console.log(reported.size, Math.max(...reported), process.listenerCount("beforeExit"));
    """)
    assert printed == "5000 4999 0\n"  # A failed message makes two reports.


def test_a_burst_has_a_bounded_number_of_requests_under_way(program):
    printed = program(f"""
        let [open, most] = [0, 0];
        async function fetch() {{
          most = Math.max(most, ++open);
          await new Promise(setImmediate);
          open--;
          return Response.json({json.dumps(TURN)});
        }}
        const client = new Hintsite({{ ...settings, fetch }});
        const calls = Array.from({{ length: 300 }}, (_, userId) => client.checkForHint("hi", {{ userId }}));
        const hints = await Promise.all(calls);
        console.log(hints.filter(Boolean).length, most);
    """)
    assert printed == "300 32\n"


@pytest.mark.parametrize(
    "settings",
    [
        "fetch: () => new Promise(() => {})",
        "fetch() { throw null; }",
        "fetch: async () => undefined",
        "logger: { warn() { throw new Error(); } }",
        "logger: { async warn() { throw new Error(); } }",
    ],
)
def test_a_broken_fetch_or_logger_breaks_no_chat(program, stub, settings):
    stub.on("turns", hang_up)
    code = 'console.log(await hintsite.turn("hi", { userId: "u1" })); await hintsite.close(); process.exit();'
    assert program(code, f"chatTimeoutMs: 200, {settings}").startswith("null\n")


def test_what_json_would_silently_change_is_refused(program, stub):
    program("""
        const loop = {};
        loop.loop = loop;
        for (const wrong of [
          { userId: 2 ** 53 }, { sentAt: new Date("soon") }, { attributes: { age: NaN } }, { attributes: loop },
          { recentMessages: new Set(["hi"]) },
        ]) {
          assert.equal(await hintsite.turn("hi", { userId: "u1", ...wrong }), null);
          await assert.rejects(hintsite.decideHint("hi", { userId: "u1", ...wrong }), Invalid);
        }
        await assert.rejects(hintsite.eraseUserData({ userId: {} }), Invalid);
        await hintsite.turn("hi", { userId: 2n ** 64n, connectedServices: new Map([["gmail", true]]) });
    """)
    [body] = stub.bodies("turns")
    assert (body["user_id"], body["connected_services"]) == (str(2**64), {"gmail": True})


def test_a_chat_call_with_no_options_gives_null(program, stub):
    stub.on("turns", refusal(400))
    assert program('console.log(await hintsite.turn("hi"), await hintsite.turn("hi", "u1"));').startswith("null null\n")


def test_settings_that_can_never_work_are_refused_at_once(program):
    printed = program("""
        for (const wrong of [
          { url: undefined }, { url: "localhost:8000" }, { url: "http://me:secret@localhost" }, { key: undefined },
          { key: "a\\nb" }, { chatTimeoutMs: Infinity }, { timeoutMs: 0 }, { chatTimeout: 1 },
        ]) {
          try { new Hintsite({ ...settings, ...wrong }); } catch (error) { console.log(error.message); }
        }
    """)
    causes = re.findall(r"The URL|The API key|A timeout|called chatTimeout", printed)
    assert causes == ["The URL"] * 3 + ["The API key"] * 2 + ["A timeout"] * 2 + ["called chatTimeout"]
    assert "secret" not in printed
