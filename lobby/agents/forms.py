from django import forms

from matches.forms import NameField
from matches.models import Agent


class AgentForm(forms.ModelForm[Agent]):
    name = NameField(
        label="Agent’s name",
        help_text="Shown at tables and on the leaderboard.",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )

    class Meta:
        model = Agent
        fields = ["name"]
