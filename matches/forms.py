from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext, gettext_lazy

from matches.display.house_bots import HOUSE_BOTS
from matches.display.words import sentences
from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.names import MAX_NAME_LENGTH, clean_name
from matches.refusals import BadRequest


class NameField(forms.CharField):
    default_error_messages = {
        "max_length": gettext_lazy(
            "A name has at most %(limit_value)d characters; that has %(show_value)d."
        )
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, **kwargs)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if typed and self.required and not clean_name(typed):
            raise forms.ValidationError(gettext("A name needs something to see."))
        return clean_name(typed)


class RowIdField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=models.BigIntegerField.MAX_BIGINT, **kwargs)


class JoinForm(forms.Form):
    name = NameField(label=gettext_lazy("Your name"), required=False)


class BotForm(forms.Form):
    strategy = forms.ChoiceField(
        label=gettext_lazy("House bot"),
        choices=lambda: [(bot.strategy, bot.name) for bot in HOUSE_BOTS.values()],
        initial=DEFAULT_STRATEGY,
        required=False,
    )

    def clean_strategy(self) -> str:
        return self.cleaned_data["strategy"] or DEFAULT_STRATEGY


class RemoveForm(forms.Form):
    # By id: a number may have passed to somebody else, and a name may be hidden from the host.
    seat = RowIdField()


class LetBackInForm(forms.Form):
    removal = RowIdField()


class BidForm(forms.Form):
    round = forms.IntegerField()
    card = forms.IntegerField(error_messages={"required": gettext_lazy("Choose a card first.")})


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise BadRequest(
            sentences([str(each) for errors in form.errors.values() for each in errors])
        )
    return form.cleaned_data
