from typing import Any

from django import forms

from bots.hosting.mistakes import storable
from lobby.forms import RepeatableForm
from lobby.workshop import sources
from lobby.workshop.opponents import OPPONENTS
from matches.forms import NameField


class SourceField(forms.CharField):
    def to_python(self, value: Any) -> str:
        try:
            return storable(sources.tidy(value or ""))
        except ValueError as error:
            raise forms.ValidationError(f"A bot {error}. Shorten it to save it.") from None


class EditorForm(RepeatableForm):
    source = SourceField(required=False)
    tab = forms.CharField(max_length=64)
    edit = forms.IntegerField(min_value=0, max_value=2**31 - 1)


class TrialForm(forms.Form):
    against = forms.ChoiceField(choices=[(name, name) for name in OPPONENTS])


class PublishForm(forms.Form):
    agent = NameField(error_messages={"required": "Give your agent a name."})
