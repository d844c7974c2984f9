"""The tools. None confirms, and no argument of theirs can stand in for the person's answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import ElicitationResult, MCPServer, RequestStateSecurity, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field

from hintsite_client import AsyncClient, Preference, Proposed
from hintsite_client.mcp_server import questions
from hintsite_client.mcp_server.service import Service, ToolContext, service

ANSWER_SECONDS = 24 * 60 * 60  # The SDK's ten minutes would lose the answer of someone who stepped away.
INSTRUCTIONS = (
    "The lasting preferences of the person you are helping. Call recall_preferences before you advise, book or write "
    "for them, and propose_preference when they state one. They are asked directly before anything is saved or "
    "deleted, so do not ask them yourself."
)
_WHY_NOT = {
    "saved": "It is already saved.",
    "declined": "The person declined this before. Do not propose it again.",
    "secret": "It looks like a password or a card number, which are never stored.",
    "quiet_period": "This is not a good time to ask.",
}
_NO_ANSWER = "Nothing was {}: the question came back unanswered. Ask again only if the person brings it up."
_CHANGED = "Nothing was {}: the saved preferences changed while the person was being asked. Call the tool again."


class Remembered(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    category: str
    key: str
    value: str
    polarity: str
    qualifier: str | None
    kind: str
    note: str | None
    expires_at: datetime | None


class Listed(BaseModel):
    preferences: list[Remembered]


class Recalled(Listed):
    prompt: str = Field(description="The same preferences, as text.")


class Outcome(BaseModel):
    status: Literal["saved", "forgotten", "declined", "cancelled", "not_asked"]
    message: str
    preference: Remembered | None = None


async def recall_preferences(
    context: ToolContext, message: Annotated[str, Field(description="What the person said, or the task at hand.")]
) -> Recalled:
    """The person's needs (such as allergies), how to talk to them, and the tastes that bear on a message."""
    with service(context) as (client, user_id):
        recall = await client.recall(message, user_id)
    return Recalled(preferences=list(map(Remembered.model_validate, recall.results)), prompt=recall.prompt)


async def list_preferences(context: ToolContext) -> Listed:
    """Every preference that the person has saved."""
    with service(context) as (client, user_id):
        return Listed(preferences=list(map(Remembered.model_validate, await client.list_preferences(user_id))))


async def propose_preference(
    context: ToolContext,
    draft: Annotated[questions.Draft, Resolve(questions.draft)],
    answer: Annotated[ElicitationResult[Any], Resolve(questions.ask_to_save)],
    value: Annotated[str, Field(description="The thing, without the verb or the negation, such as 'aisle seats'.")],
    polarity: Literal["like", "avoid"],
    category: Annotated[str | None, Field(description="Such as travel.airlines.")] = None,
    key: Annotated[str | None, Field(description="Such as seat_preference.")] = None,
    qualifier: Annotated[str | None, Field(description="When or where it holds, such as 'on long flights'.")] = None,
    kind: Annotated[
        Literal["taste", "need", "style"] | None,
        Field(description="A need is an allergy, intolerance, diet or access need. A style is how to talk to them."),
    ] = None,
    note: Annotated[str | None, Field(description="Why, in a word or two, such as 'allergy'.")] = None,
    expires_at: Annotated[str | None, Field(description="When it stops holding, in ISO 8601.")] = None,
) -> Outcome:
    """Ask the person whether to remember a lasting preference. Only their answer saves it. The rest is inferred."""
    if cause := draft.preview.why_not:
        return Outcome(status="not_asked", message=_WHY_NOT.get(cause, f"It cannot be proposed: {cause}."))
    if (agreed := questions.verdict(answer)) is None:
        return Outcome(status="cancelled", message=_NO_ANSWER.format("saved"))
    with service(context) as (client, user_id):
        proposed = await client.propose(user_id, **draft.arguments)
        if not agreed:
            for proposal in proposed.proposals:
                await client.decline(proposal.id, user_id)
            return Outcome(status="declined", message="The person said no. Nothing was saved; do not ask again.")
        if _as_shown(proposed) != _as_shown(draft.preview):
            raise ToolError(_CHANGED.format("saved"))
        resolution = getattr(getattr(answer, "data", None), "resolution", None)
        done = await client.confirm(proposed.proposals[0].id, user_id, resolution=resolution)
    return Outcome(status="saved", message=done.message, preference=Remembered.model_validate(done.preference))


async def forget_preference(
    context: ToolContext,
    shown: Annotated[Preference, Resolve(questions.saved)],
    answer: Annotated[ElicitationResult[questions.Forget], Resolve(questions.ask_to_forget)],
    id: Annotated[str, Field(description="From list_preferences or recall_preferences.")],
) -> Outcome:
    """Ask the person whether to forget a saved preference. Only their answer deletes it."""
    if (agreed := questions.verdict(answer)) is None:
        return Outcome(status="cancelled", message=_NO_ANSWER.format("deleted"))
    if not agreed:
        return Outcome(status="declined", message="The person said no. The preference is kept.")
    with service(context) as (client, user_id):
        if await client.get_preference(id, user_id) != shown:
            raise ToolError(_CHANGED.format("deleted"))
        await client.delete_preference(id, user_id)
    return Outcome(status="forgotten", message="It is deleted.", preference=Remembered.model_validate(shown))


def _as_shown(proposed: Proposed) -> list[tuple[str, list[Preference]]]:
    """What the person sees of these proposals, to tell whether it changed while they were being asked."""
    return [(proposal.prompt, proposal.conflicts) for proposal in proposed.proposals]


def server_for(client: AsyncClient, user_id: str) -> MCPServer[Service]:
    """An MCP server whose tools act for this one user."""

    @asynccontextmanager
    async def connected(_: MCPServer[Service]) -> AsyncIterator[Service]:
        async with client:
            yield Service(client, user_id)

    server = MCPServer(
        "hintsite",
        instructions=INSTRUCTIONS,
        lifespan=connected,
        log_level="WARNING",  # Below that, httpx logs each URL, with the user's id.
        request_state_security=RequestStateSecurity.ephemeral(ttl=ANSWER_SECONDS),
    )
    for tool in (recall_preferences, list_preferences):
        server.add_tool(tool, annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
    server.add_tool(propose_preference, annotations=ToolAnnotations(open_world_hint=False))
    server.add_tool(forget_preference, annotations=ToolAnnotations(destructive_hint=True, open_world_hint=False))
    return server
