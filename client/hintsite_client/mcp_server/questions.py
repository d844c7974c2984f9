"""What the person is asked, through the host and never through the agent.

These are the SDK's resolvers: they fill the parameters that a tool's schema leaves out. From protocol 2026-07-28 they
run again when the answer arrives, and the SDK asks anew if the question has changed. So none of them writes anything.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import AcceptedElicitation, Elicit, ElicitationResult, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from hintsite_client import Preference, Proposed
from hintsite_client.mcp_server.service import ToolContext, service


def _as_mcp_lists_it(schema: dict[str, Any]) -> None:
    """Make the field required, and drop what pydantic adds at the root: strict hosts cancel a form with a `title`."""
    fields = schema["properties"]
    schema.clear()
    schema.update(type="object", properties=fields, required=list(fields))


class Form(BaseModel):
    """A form with one required field and no default. The field is None if a host sends it back empty all the same."""

    model_config = ConfigDict(json_schema_extra=_as_mcp_lists_it)


class Remember(Form):
    agreed: StrictBool | None = Field(None, title="Remember it")


class Settle(Form):
    # Some hosts preselect the first choice, so that one deletes nothing.
    resolution: Literal["keep_saved", "keep_both", "replace"] | None = Field(
        None, title="Keep only what is saved, keep both, or replace it?"
    )


class Forget(Form):
    agreed: StrictBool | None = Field(None, title="Forget it")


def verdict(answer: ElicitationResult[Any]) -> bool | None:
    """True for a yes, False for a no, and None for no answer. A host may decline a form that nobody has seen."""
    if not isinstance(answer, AcceptedElicitation):
        return None
    form: Remember | Settle | Forget = answer.data
    if isinstance(form, Settle):
        return None if form.resolution is None else form.resolution != "keep_saved"
    return form.agreed


@dataclass(frozen=True)
class Draft:
    """What the agent would propose, and what a dry run makes of it."""

    arguments: dict[str, Any]
    preview: Proposed


async def draft(
    context: ToolContext,
    value: str,
    polarity: str,
    category: str | None,
    key: str | None,
    qualifier: str | None,
    kind: str | None,
    note: str | None,
    expires_at: str | None,
) -> Draft:
    """Try the agent's proposal as a dry run, to learn what the person would be asked."""
    _require_forms(context)
    place = {"category": category, "key": key}
    details = {"qualifier": qualifier, "kind": kind, "note": note, "expires_at": expires_at}
    arguments: dict[str, Any] = {"value": value, "polarity": polarity}
    arguments |= {name: given for name, given in (place | details).items() if given}  # Agents send "" for none.
    with service(context) as (client, user_id):
        preview = await client.propose(user_id, **arguments, dry_run=True)
        if preview.why_not == "sensitive":  # For real, so that a need waits for the user's next calm message.
            await client.propose(user_id, **arguments)
        return Draft(arguments, preview)


async def ask_to_save(draft: Annotated[Draft, Resolve(draft)]) -> Elicit[Any] | None:
    """The form that asks whether to save the draft, or None if there is nothing to propose."""
    if not draft.preview.proposals:
        return None
    proposal = draft.preview.proposals[0]
    return Elicit(proposal.prompt, Settle) if proposal.conflicts else Elicit(proposal.prompt, Remember)


async def saved(context: ToolContext, id: str) -> Preference:
    """Fetch the preference that the agent wants forgotten."""
    _require_forms(context)
    with service(context) as (client, user_id):
        return await client.get_preference(id, user_id)


async def ask_to_forget(preference: Annotated[Preference, Resolve(saved)]) -> Elicit[Forget]:
    lines = [f"• Category: {preference.category}", f"• Preference: {_in_words(preference)}"]
    # An imported value may hold a line break, which would pose as another line of the question.
    return Elicit("Should I forget this preference?\n\n" + "\n".join(" ".join(line.split()) for line in lines), Forget)


def _in_words(preference: Preference) -> str:
    """A preference as text, such as "avoid gluten, at home (need: diet)"."""
    thing = ", ".join(filter(None, (preference.value, preference.qualifier)))
    why = ": ".join(filter(None, ("" if preference.kind == "taste" else preference.kind, preference.note)))
    return ("avoid " if preference.polarity == "avoid" else "") + thing + (f" ({why})" if why else "")


def _require_forms(context: ToolContext) -> None:
    """Raise ToolError unless the host can show the person a form.

    The SDK would refuse too, but with a protocol error, which hosts do not show the agent.
    """
    declared = context.client_capabilities and context.client_capabilities.elicitation
    if not declared or (declared.url is not None and declared.form is None):
        raise ToolError(
            "Nothing was changed. Only the person's own answer can save or delete a preference, and this host cannot "
            "ask them: it does not support MCP elicitation with forms. Recalling and listing still work."
        )
