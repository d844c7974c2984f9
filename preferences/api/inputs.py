from rest_framework import serializers

from hintsite.core.api.fields import AnyText, StoredText, UserInput
from hintsite.core.message import MAX_MESSAGE_LENGTH
from preferences.proposals.edit import Edits
from preferences.saved.save import Resolution


class ConfirmInput(UserInput):
    resolution = serializers.ChoiceField(
        [resolution.value for resolution in Resolution],
        required=False,
        help_text="Needed only where there is a conflict.",
        error_messages={"invalid_choice": "This must be replace or keep_both."},
    )


class ProposalEditInput(UserInput, Edits):
    pass


class PreferenceEditInput(ConfirmInput, Edits):
    pass


class ListQuery(UserInput):
    category = StoredText(required=False, max_length=255, help_text="A prefix, such as `travel`.")
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1000)
    cursor = serializers.IntegerField(default=0, min_value=0, max_value=2**63 - 1, help_text="As given in `next`.")


class RecallInput(UserInput):
    message = AnyText(max_length=MAX_MESSAGE_LENGTH)


class ImportQuery(UserInput):
    dry_run = serializers.BooleanField(default=False, help_text="Report what would happen, and change nothing.")
