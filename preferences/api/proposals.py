from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import UserInput
from hintsite.core.api.messages import MessageInput, message_from
from hintsite.core.db.locking import locked_user_if_known
from preferences.api.inputs import ConfirmInput, ProposalEditInput
from preferences.api.owned import locked
from preferences.api.serializers import preference_json, proposal_json
from preferences.models import Proposal
from preferences.proposals import confirm
from preferences.proposals.preview import DECLINED, saved_reply
from preferences.proposals.propose import detect, pending_proposals, previews


class DetectView(APIView):
    def post(self, request: Request) -> Response:
        """Propose the lasting preferences that a message states. No preference is saved."""
        message = message_from(MessageInput.parse(request.data))
        return Response({"proposals": [proposal_json(found, dry_run=message.dry_run) for found in detect(message)]})


class ProposalListView(APIView):
    def get(self, request: Request) -> Response:
        """The proposals that wait for the user's answer."""
        with locked_user_if_known(UserInput.parse(request.query_params)["user_id"]) as user:
            pending = previews(user, [found.pk for found in pending_proposals(user, timezone.now())]) if user else []
        return Response({"results": [proposal_json(preview) for preview in pending]})


class ProposalView(APIView):
    def patch(self, request: Request, id: str) -> Response:
        """Change a proposal and get its new prompt. It is still unsaved."""
        changes = ProposalEditInput.parse(request.data)
        with locked(Proposal, id, changes.pop("user_id")) as proposal:
            confirm.edit(proposal, changes, timezone.now())
            (preview,) = previews(proposal.user, [proposal.pk])
        return Response(proposal_json(preview))


class ConfirmView(APIView):
    def post(self, request: Request, id: str) -> Response:
        """The user said yes: save the preference. A repeat returns the same one."""
        values = ConfirmInput.parse(request.data)
        with locked(Proposal, id, values["user_id"]) as proposal:
            preference = confirm.confirm(proposal, timezone.now(), values.get("resolution"))
        return Response({"preference": preference_json(preference), "message": saved_reply(preference)})


class DeclineView(APIView):
    def post(self, request: Request, id: str) -> Response:
        """The user said no: wipe the proposal, and do not propose the same thing again."""
        with locked(Proposal, id, UserInput.parse(request.data)["user_id"]) as proposal:
            confirm.decline(proposal, timezone.now())
        return Response({"message": DECLINED})
