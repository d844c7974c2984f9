"""What a turn costs where the database is far away, counted on the wire."""

from uuid import uuid4

import pytest

from tests.support.distance import Relay
from tests.support.messages import BILL, TRIP
from tests.support.postgres import Postgres
from tests.support.servers import Server

AISLE, WINDOW = "I always book aisle seats", "I always book window seats"


@pytest.fixture(scope="module")
def far(tmp_path_factory, postgres_template):
    with (
        Postgres(copy_of=postgres_template, fsync=False) as postgres,
        Relay(postgres.url) as relay,
        Server(tmp_path_factory.mktemp("far"), relay.url) as server,
    ):
        yield server, relay


def round_trips(far, earlier, message, **fields):
    """The fewest of five users', since the server's background work shares the wire."""
    (server, relay), counts = far, []
    for user in (str(uuid4()) for _ in range(5)):
        for number, text in enumerate(earlier):
            server.post("turns", user_id=user, message=text, message_id=number).raise_for_status()
        relay.sent.clear()
        answer = server.post("turns", user_id=user, message=message, message_id="last", **fields).json()
        counts.append(sum(b"xmin" not in piece for piece in relay.sent))  # Not the looks for new configuration.
    return min(counts), "\n".join(answer["bubbles"])


@pytest.mark.parametrize(
    ("earlier", "message", "says", "expected"),
    [
        ([], "what's the weather doing", "", 1),
        ([], TRIP, "plan trips", 5),
        ([BILL], TRIP, "plan trips", 5),
        ([AISLE], TRIP, "plan trips", 6),
        ([], AISLE, "[Yes]", 6),
        ([], f"I love sushi, jazz and green tea. {BILL}", "[Yes]", 6),
        ([AISLE], "yes", "Saved", 7),
        (["I love sushi, jazz and green tea"], "yes", "Saved", 7),
        ([AISLE], "no", "", 7),
        ([AISLE, "yes"], WINDOW, "[Replace]", 6),
        ([AISLE, "yes", WINDOW], "replace", "Saved", 8),
        ([AISLE, "yes", "forget everything"], "yes", "", 7),
    ],
)
def test_a_turn_takes_few(far, earlier, message, says, expected):
    count, bubbles = round_trips(far, earlier, message)
    assert (count, says in bubbles) == (expected, True)


@pytest.mark.usefixtures("model")
def test_recall_adds_one_to_read_and_one_for_all_new_vectors(far):
    assert round_trips(far, ["I love sushi", "yes", "I love jazz"], "yes", recall=True)[0] == 9
