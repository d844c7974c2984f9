from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import UserInput
from hintsite.core.db.locking import locked_user_if_known
from preferences.api.inputs import ConfirmInput, ProposalEditInput
from preferences.api.owned import locked
from preferences.api.serializers import preference_json, proposal_json
from preferences.memory import memory_of
from preferences.models import Proposal
from preferences.proposals import confirm
from preferences.proposals.preview import DECLINED, Preview, saved_reply


class ProposalListView(APIView):
    def get(self, request: Request) -> Response:
        """The proposals that wait for the user's answer."""
        with locked_user_if_known(UserInput.parse(request.query_params)["user_id"]) as user:
            if user is None:
                return Response({"results": []})
            with memory_of(user, timezone.now()) as memory:
                pending = [Preview.of(proposal, memory.saved) for proposal in memory.pending]
        return Response({"results": [proposal_json(preview) for preview in pending]})


class ProposalView(APIView):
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
    def post(self, request: Request, id: str) -> Response:
        """The user said yes: save the preference. A repeat returns the same one."""
        values = ConfirmInput.parse(request.data)
        with locked(Proposal, id, values["user_id"]) as proposal, memory_of(proposal.user, timezone.now()) as memory:
            preference = confirm.confirm(memory, proposal, values.get("resolution"))
        return Response({"preference": preference_json(preference), "message": saved_reply(preference)})


class DeclineView(APIView):
    def post(self, request: Request, id: str) -> Response:
        """The user said no: wipe the proposal, and do not propose the same thing again."""
        with (
            locked(Proposal, id, UserInput.parse(request.data)["user_id"]) as proposal,
            memory_of(proposal.user, timezone.now()) as memory,
        ):
            confirm.decline(memory, proposal)
        return Response({"message": DECLINED})
