from django import forms

from matches.forms import NameField
from matches.game.strategies import DIFFICULTIES
from matches.models import Agent


class AgentNameForm(forms.ModelForm[Agent]):
    name = NameField()


# The forms of the admin's buttons. Each field is an argument of the action that it goes with.


class TurnForm(forms.Form):
    seen_round = forms.IntegerField(label="Round")


class TurnsForm(forms.Form):
    seen_at = forms.DateTimeField(required=False)


class SeatForm(forms.Form):
    # By id, since a seat's number may pass to somebody else before the start.
    seat_id = forms.IntegerField(label="Seat")


class RenameForm(SeatForm):
    name = NameField(label="New name", required=False)


class HandOverForm(SeatForm):
    strategy = forms.ChoiceField(label="Difficulty", choices=DIFFICULTIES.items())
