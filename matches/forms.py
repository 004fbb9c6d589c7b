from typing import Any

from django import forms

from matches.game.strategies import DEFAULT_STRATEGY, DIFFICULTIES, HARD_OR_PERFECT
from matches.identity.names import MAX_NAME_LENGTH, clean_name
from matches.refusals import BadRequest


class NameField(forms.CharField):
    default_error_messages = {
        "max_length": "A name has at most %(limit_value)d characters; that has %(show_value)d."
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, **kwargs)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if typed and self.required and not clean_name(typed):
            raise forms.ValidationError("A name needs something to see.")
        return clean_name(typed)


class JoinForm(forms.Form):
    name = NameField(label="Your name", required=False)


class BotForm(forms.Form):
    strategy = forms.ChoiceField(
        label="Difficulty",
        help_text=f"{HARD_OR_PERFECT} With more than one opponent, Perfect means Hard.",
        choices=DIFFICULTIES.items(),
        initial=DEFAULT_STRATEGY,
        required=False,
        widget=forms.RadioSelect,
    )

    def clean_strategy(self) -> str:
        return self.cleaned_data["strategy"] or DEFAULT_STRATEGY


class BidForm(forms.Form):
    round = forms.IntegerField()
    card = forms.IntegerField(error_messages={"required": "Choose a card first."})


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise BadRequest(
            " ".join(str(error) for errors in form.errors.values() for error in errors)
        )
    return form.cleaned_data
