from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext_lazy, ngettext

from bots.hosting.limits import SOURCE_CHARACTERS
from bots.hosting.mistakes import storable
from lobby.forms import RepeatableForm
from lobby.workshop import sources
from lobby.workshop.opponents import OPPONENTS
from matches.forms import NameField


class SourceField(forms.CharField):
    def to_python(self, value: Any) -> str:
        try:
            return storable(sources.tidy(value or ""))
        except ValueError:
            reason = ngettext(
                "A bot has at most %(most)s character. Shorten it to save and test it.",
                "A bot has at most %(most)s characters. Shorten it to save and test it.",
                SOURCE_CHARACTERS,
            )
            raise forms.ValidationError(reason % {"most": intcomma(SOURCE_CHARACTERS)}) from None


class EditorForm(RepeatableForm):
    source = SourceField(required=False)
    tab = forms.CharField(max_length=64)
    edit = forms.IntegerField(min_value=0, max_value=2**31 - 1)


class TrialForm(forms.Form):
    against = forms.ChoiceField(choices=[(name, name) for name in OPPONENTS])


class PublishForm(forms.Form):
    agent = NameField(error_messages={"required": gettext_lazy("Give your agent a name.")})
