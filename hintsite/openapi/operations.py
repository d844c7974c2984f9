"""Each route's input, answer and examples. Its description is its view's docstring."""

from dataclasses import dataclass, field

from capabilities.api import EventInput
from hintsite.core.api.fields import UserInput
from hintsite.core.api.messages import MessageInput
from hintsite.openapi import answers, examples, reports
from hintsite.openapi.answers import Shape
from hintsite.openapi.examples import PREFERENCE, SEAT_MESSAGE, TRIP_MESSAGE, USER, Json, proposal
from hintsite.turns.api import TurnInput
from metrics.api.query import MetricsQuery
from preferences.api import inputs
from preferences.models import Preference
from preferences.proposals import preview
from preferences.saved.recall import prompt_block

_SAVED = Preference(**examples.SEAT)


@dataclass(frozen=True)
class Operation:
    name: str  # As in the Python client.
    answer: type[Shape]
    answers: dict[str, Json]
    query: type[Shape] | None = None
    body: type[Shape] | None = None
    bodies: dict[str, Json] = field(default_factory=dict)
    refusals: tuple[int, ...] = ()  # Beside those that any route can give.


TURNS = {
    "POST turns": Operation(
        "turn",
        body=TurnInput,
        bodies={"A hint": TRIP_MESSAGE, "A question": SEAT_MESSAGE, "Every field": examples.FULL_MESSAGE},
        answer=answers.Turn,
        answers={"A hint": examples.HINTING_TURN, "A question": examples.ASKING_TURN},
    ),
}

HINTS = {
    "POST hints/check": Operation(
        "decide_hint",
        body=MessageInput,
        bodies={"A hint": TRIP_MESSAGE, "Every field": examples.FULL_MESSAGE},
        answer=answers.HintDecision,
        answers={"A hint": examples.SHOWN, "Silence": {"hint": None, "reason": "no_match", "candidates": []}},
    ),
    "POST hints/events": Operation(
        "report_event",
        body=EventInput,
        bodies={
            "Used": USER | {"type": "used", "capability": "trip_planner", "event_id": "e-1"},
            "Undelivered": USER | {"type": "undelivered", "message_id": "m-81"},
            "Opted in": USER | {"type": "opted_in"},
        },
        answer=answers.Recorded,
        answers={"Recorded": {"recorded": True}},
        refusals=(404,),
    ),
}

PROPOSALS = {
    "POST preferences/detect": Operation(
        "detect_preferences",
        body=MessageInput,
        bodies={"A preference": SEAT_MESSAGE},
        answer=answers.Detected,
        answers={"A preference": {"proposals": [proposal()]}},
    ),
    "GET proposals": Operation(
        "list_proposals",
        query=UserInput,
        answer=answers.PendingProposals,
        answers={"One waits": {"results": [proposal()]}},
    ),
    "PATCH proposals/{id}": Operation(
        "edit_proposal",
        body=inputs.ProposalEditInput,
        bodies={"A new value": USER | {"value": "window seats"}},
        answer=answers.Proposal,
        answers={"A new value": proposal("window seats")},
        refusals=(404, 409),
    ),
    "POST proposals/{id}/confirm": Operation(
        "confirm",
        body=inputs.ConfirmInput,
        bodies={"Yes": USER, "Replace what conflicts": USER | {"resolution": "replace"}},
        answer=answers.Confirmation,
        answers={"Saved": {"preference": PREFERENCE, "message": preview.saved_reply(_SAVED)}},
        refusals=(404, 409),
    ),
    "POST proposals/{id}/decline": Operation(
        "decline",
        body=UserInput,
        bodies={"No": USER},
        answer=answers.Acknowledgement,
        answers={"Declined": {"message": preview.DECLINED}},
        refusals=(404, 409),
    ),
}

PREFERENCES = {
    "GET preferences": Operation(
        "list_preferences",
        query=inputs.ListQuery,
        answer=answers.PreferencePage,
        answers={"The only page": {"results": [PREFERENCE], "next": None}},
    ),
    "GET preferences/{id}": Operation(
        "get_preference",
        query=UserInput,
        answer=answers.PreferenceWithHistory,
        answers={"Never edited": PREFERENCE | {"history": []}},
        refusals=(404,),
    ),
    "PATCH preferences/{id}": Operation(
        "edit_preference",
        body=inputs.PreferenceEditInput,
        bodies={"A new value": USER | {"value": "window seats"}},
        answer=answers.Preference,
        answers={"A new value": examples.EDITED_PREFERENCE},
        refusals=(404, 409),
    ),
    "DELETE preferences/{id}": Operation(
        "delete_preference",
        query=UserInput,
        answer=answers.Deleted,
        answers={"Forgotten": {"deleted": True}},
        refusals=(404,),
    ),
    "POST preferences/recall": Operation(
        "recall",
        body=inputs.RecallInput,
        bodies={"A flight": USER | {"message": "book me a flight to Denver"}},
        answer=answers.Recalled,
        answers={"A flight": {"results": [PREFERENCE], "prompt": prompt_block([_SAVED])}},
    ),
    "GET preferences/export": Operation(
        "export_preferences",
        query=UserInput,
        answer=answers.PreferencesFile,
        answers={"A hotel chain": examples.FILE},
    ),
    "POST preferences/import": Operation(
        "import_preferences",
        query=inputs.ImportQuery,
        body=answers.PreferencesFile,
        bodies={"A hotel chain": examples.FILE},
        answer=answers.ImportReport,
        answers={"Imported": {"imported": 1, "unchanged": 0, "clashes": [], "dry_run": False}},
    ),
}

DATA_RIGHTS = {
    "GET user-data": Operation(
        "get_user_data", query=UserInput, answer=answers.UserData, answers={"One preference": examples.USER_DATA}
    ),
    "DELETE user-data": Operation(
        "erase_user_data", query=UserInput, answer=answers.Erased, answers={"Erased": {"erased": True}}
    ),
}

METRICS = {
    "GET metrics": Operation(
        "metrics", query=MetricsQuery, answer=reports.Metrics, answers={"One hint": reports.EXAMPLE}, refusals=(404,)
    ),
}

BY_TAG = {
    "Turns": TURNS,
    "Hints": HINTS,
    "Proposals": PROPOSALS,
    "Preferences": PREFERENCES,
    "Metrics": METRICS,
    "Data rights": DATA_RIGHTS,
}
