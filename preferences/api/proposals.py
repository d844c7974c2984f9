from django.utils import timezone
from drf_spectacular.utils import inline_serializer
from rest_framework.fields import CharField
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import UserInput
from hintsite.core.api.schema import EXAMPLE_USER, ID_IN_PATH, NOT_FOUND, Output, operation
from hintsite.core.db import outage
from hintsite.core.db.long_jobs import consistent_read
from hintsite.core.models import ChatUser
from hintsite.core.policy import live_policy
from preferences.api.inputs import ConfirmInput, ProposalEditInput, locked
from preferences.api.serializers import (
    CONFLICT,
    EXAMPLE_PREFERENCE,
    EXAMPLE_ROW,
    PreferenceSerializer,
    ProposalSerializer,
    example_proposal,
    preference_json,
    proposal_json,
)
from preferences.memory import Memory, memory_of
from preferences.models import Proposal
from preferences.proposals import confirm
from preferences.proposals.preview import Preview, saved_reply
from preferences.voice import STANDARD, live_voice


class AcknowledgementSerializer(Output):
    message = CharField(help_text="A bubble for the user.")


class ConfirmationSerializer(AcknowledgementSerializer):
    preference = PreferenceSerializer()


class ProposalListView(APIView):
    @operation(
        "list_proposals",
        tag="Proposals",
        parameters=[UserInput],
        answer=inline_serializer("PendingProposals", {"results": ProposalSerializer(many=True)}),
        answers={"One waits": {"results": [example_proposal()]}},
    )
    def get(self, request: Request) -> Response:
        """The proposals that wait for the user's answer."""
        owner = UserInput.parse(request.query_params)["user_id"]
        with outage.guard(), consistent_read():
            user = ChatUser.find(owner)
            memory = user and Memory(user, timezone.now(), live_policy.get().rules)
        pending = [Preview.of(proposal, memory.saved) for proposal in memory.pending] if memory else []
        return Response({"results": [proposal_json(preview) for preview in pending]})


class ProposalView(APIView):
    @operation(
        "edit_proposal",
        tag="Proposals",
        parameters=[ID_IN_PATH],
        body=ProposalEditInput,
        bodies={"A new value": EXAMPLE_USER | {"value": "window seats"}},
        answer=ProposalSerializer,
        answers={"A new value": example_proposal(value="window seats")},
        refusals=NOT_FOUND | CONFLICT,
    )
    def patch(self, request: Request, id: str) -> Response:
        """Change a proposal and get its new prompt. It is still unsaved."""
        changes = ProposalEditInput.parse(request.data)
        with (
            locked(Proposal, id, changes.pop("user_id")) as proposal,
            memory_of(proposal.user, timezone.now()) as memory,
        ):
            confirm.edit(memory, proposal, changes)
        return Response(proposal_json(Preview.of(proposal, memory.saved)))


class ConfirmView(APIView):
    @operation(
        "confirm",
        tag="Proposals",
        parameters=[ID_IN_PATH],
        body=ConfirmInput,
        bodies={"Yes": EXAMPLE_USER, "Replace what conflicts": EXAMPLE_USER | {"resolution": "replace"}},
        answer=ConfirmationSerializer,
        answers={"Saved": {"preference": EXAMPLE_PREFERENCE, "message": saved_reply(EXAMPLE_ROW, STANDARD)}},
        refusals=NOT_FOUND | CONFLICT,
    )
    def post(self, request: Request, id: str) -> Response:
        """The user said yes: save the preference. A repeat returns the same one."""
        values = ConfirmInput.parse(request.data)
        with locked(Proposal, id, values["user_id"]) as proposal, memory_of(proposal.user, timezone.now()) as memory:
            preference = confirm.confirm(memory, proposal, values.get("resolution"))
        message = saved_reply(preference, live_voice.get().speaking(proposal.language))
        return Response({"preference": preference_json(preference), "message": message})


class DeclineView(APIView):
    @operation(
        "decline",
        tag="Proposals",
        parameters=[ID_IN_PATH],
        body=UserInput,
        bodies={"No": EXAMPLE_USER},
        answer=AcknowledgementSerializer,
        answers={"Declined": {"message": STANDARD.say("declined")}},
        refusals=NOT_FOUND | CONFLICT,
    )
    def post(self, request: Request, id: str) -> Response:
        """The user said no: wipe the proposal, and do not propose the same thing again."""
        with (
            locked(Proposal, id, UserInput.parse(request.data)["user_id"]) as proposal,
            memory_of(proposal.user, timezone.now()) as memory,
        ):
            confirm.decline(memory, proposal)
        return Response({"message": live_voice.get().speaking(proposal.language).say("declined")})
