import pytest
from django.core.validators import RegexValidator
from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.api.fields import AnyText, ExternalId, Input, StoredText


def problem_with(serializer, data):
    with pytest.raises(ValidationError) as refused:
        serializer.parse(data)
    return first_problem(refused.value.detail)


@pytest.mark.parametrize("kind", [AnyText, StoredText, ExternalId])
def test_a_text_field_runs_its_validators(kind):
    class Form(Input):
        slug = kind(min_length=2, validators=[RegexValidator("^[a-z]+$", "Letters only.")])

    assert Form.parse({"slug": "tea"}) == {"slug": "tea"}
    assert problem_with(Form, {"slug": "t3a"}) == ("slug", "Letters only.")
    assert problem_with(Form, {"slug": "t"}) == ("slug", "Ensure this field has at least 2 characters.")


def test_a_serializer_runs_its_validators_alone_and_nested():
    def differ(values):
        if values["old"] == values["new"]:
            raise ValidationError("Nothing changes.")

    class Names(Input):
        old, new = AnyText(), AnyText()

    class Renaming(Names):
        class Meta:
            validators = [differ]

    class Form(Input):
        names = Names(validators=[differ])

    assert Renaming.parse({"old": "a", "new": "b"}) == {"old": "a", "new": "b"}
    assert problem_with(Renaming, {"old": "a", "new": "a"}) == (None, "Nothing changes.")
    assert problem_with(Form, {"names": {"old": "a", "new": "a"}}) == ("names", "Nothing changes.")
