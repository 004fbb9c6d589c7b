from django import forms
from django.utils.translation import gettext_lazy

from matches.forms import NameField
from matches.models import Agent


class AgentForm(forms.ModelForm[Agent]):
    name = NameField(
        label=gettext_lazy("Agent’s name"),
        help_text=gettext_lazy("Shown at tables and on the leaderboard."),
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "dir": "auto"}),
    )

    class Meta:
        model = Agent
        fields = ["name"]
