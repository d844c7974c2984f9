"""Needs that were stated but not yet asked about, as in a message of distress. They wait for the next calm turn."""

from datetime import timedelta

from hintsite.core.db import fast_rows
from preferences.memory import Memory
from preferences.models import Conversation, Kind, Proposal, Status
from preferences.proposals.propose import MAX_TIMES_ASKED, is_news

# Longer than other proposals last, since the user has had no chance to answer.
MAX_WAIT = timedelta(days=30)


class WaitingNeeds:
    def __init__(self, conversation: Conversation, memory: Memory) -> None:
        self._conversation, self._memory = conversation, memory
        self._by_identity = {id(one): one for one in memory.pending_with_ids(conversation.waiting_need_ids or [])}

    @property
    def proposals(self) -> list[Proposal]:
        """Those that are still worth asking about, oldest first."""
        pending = (one for one in self._by_identity.values() if one.status == Status.PENDING)
        return [one for one in pending if is_news(one, self._memory.saved, requested=True)]

    def add(self, proposals: list[Proposal]) -> None:
        """Let the pending needs among these wait."""
        for proposal in proposals:
            if (proposal.kind, proposal.status) == (
                Kind.NEED,
                Status.PENDING,
            ) and proposal.times_asked < MAX_TIMES_ASKED:
                self._by_identity[id(proposal)] = proposal
                proposal.expire_at(max(proposal.expires_at, proposal.created_at + MAX_WAIT))
                self._memory.save_later(proposal)

    def remove(self, shown: list[Proposal]) -> None:
        """Stop these from waiting, now that they have been put to the user."""
        for proposal in shown:
            if self._by_identity.pop(id(proposal), None):
                proposal.expire_at(self._memory.now + timedelta(hours=self._memory.rules.proposal_hours))
                self._memory.save_later(proposal)

    def record(self) -> None:
        """Write the user's conversation row. The proposals must have been saved."""
        waiting = [] if self._conversation.questions_off else self.proposals
        self._conversation.waiting_need_ids = fast_rows.ids_of(waiting) or None
        fast_rows.save(self._conversation)
