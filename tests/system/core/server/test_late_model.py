"""A model hub of our own, which is busy at first."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest

from hintsite.language.model import files
from tests.support.servers import Server, wait_until

MESSAGES = [
    "find me somewhere to stay in austin",
    "fun things to do in quebec",
    "i need to pay u back for dinner",
    "has any new mail come for me",
    "anything on my agenda monday",
    "where can i rent a car in crete",
    "who owes what for the taxi",
    "what should i pack for iceland",
    "am i booked up on thursday",
    "did the landlord write back yet",
    "the cafe is busy",
    "what a trip that film was",
]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if self.server.refusals:
            self.server.refusals -= 1
            self.send_error(429)
            return
        file = next(file for file in files.ALL if self.path.endswith(f"{file.revision}/{file.name}"))
        path = self.server.paths[file]
        self.send_response(200)
        self.send_header("Content-Length", path.stat().st_size)
        self.send_header("ETag", file.checksum)
        self.send_header("X-Repo-Commit", file.revision)
        self.end_headers()
        if self.command == "GET":
            with path.open("rb") as content:
                self.connection.sendfile(content)

    do_GET = do_HEAD

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(model):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.paths = dict(zip(files.ALL, files.paths(files.ALL), strict=True))
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        yield hub
        hub.shutdown()


@pytest.fixture
def new_machine(hub, tmp_path):
    """It has no model. It shares the examples' vectors, only to save time."""
    return Server(
        tmp_path,
        HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}",
        HF_HOME=str(tmp_path),
        HF_ASSETS_CACHE=huggingface_hub.constants.HF_ASSETS_CACHE,
        HINTSITE_MODEL_DIR="",
    )


def reasons(server):
    answers = (server.post("hints/check", user_id="u1", message=message, dry_run=True) for message in MESSAGES)
    return [answer.json()["reason"] for answer in answers]


def test_a_download_outlasts_one_refusal(hub, new_machine):
    hub.refusals = 1
    downloaded = new_machine.manage("download_model")
    assert (downloaded.returncode, hub.refusals) == (0, 0), downloaded.stderr


def test_a_server_that_started_without_the_model_gets_it_and_judges_as_any_other(hub, new_machine):
    hub.refusals = 1000
    with new_machine as server:
        by_words_alone = reasons(server)
        assert "429" in server.output
        hub.refusals = 0
        wait_until(lambda: "hintsite_model_loaded 1" in server.call("GET", "prometheus").text)
        with Server(server.folder / "another") as another:
            with_the_model = reasons(another)
        assert with_the_model != by_words_alone
        wait_until(lambda: reasons(server) == with_the_model)
        assert "Traceback" not in server.output
