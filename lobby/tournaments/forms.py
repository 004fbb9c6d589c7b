from dataclasses import fields
from typing import Any, Self

from django import forms

from lobby.forms import RepeatableForm, listed_field, radios, seats_field, turn_clock_field
from lobby.tournaments.models import MOST_ROUNDS, Tournament
from lobby.tournaments.services.organising import Options
from matches.forms import NameField
from matches.game.rules import MIN_SEATS

PAUSES = {
    "": "When I press Next round",
    "10000": "After 10 seconds",
    "30000": "After 30 seconds",
    "120000": "After 2 minutes",
}


class PauseForm(forms.Form):
    pause_ms = forms.TypedChoiceField(
        label="Later rounds start", choices=PAUSES, coerce=int, empty_value=None, required=False
    )

    def keep_choice(self, pause_ms: int | None) -> Self:
        """A program may have chosen a pause that the page does not offer."""
        if pause_ms is not None and str(pause_ms) not in PAUSES:
            pauses: Any = self.fields["pause_ms"]
            pauses.choices = PAUSES | {str(pause_ms): f"After {pause_ms / 1000:g} seconds"}
        return self


class NewTournamentForm(PauseForm, RepeatableForm):
    name = NameField(
        error_messages={"required": "Give it a name, such as Friday or Class 4B."},
        widget=forms.TextInput({"placeholder": "Friday night", "autocomplete": "off"}),
    )
    format = radios(
        Tournament.Format.choices,
        Tournament.Format.SWISS,
        help_text="Swiss brings level scores together. In a round robin everybody meets once.",
    )
    seats = seats_field("Table size")
    rounds = forms.IntegerField(
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": "Until I end it"}),
    )
    turn_ms = turn_clock_field()
    entry = radios(
        Tournament.Entry.choices,
        Tournament.Entry.PEOPLE,
        label="Open to",
        help_text="Agents are programs, such as a class’s bots.",
    )
    listed = listed_field(initial=False)
    field_order = ["name", "format", "seats", "rounds", "pause_ms", "turn_ms", "entry", "listed"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # No clock makes a tournament's matches rated.
        clocks: Any = self.fields["turn_ms"]
        clocks.choices = [(ms, label.removesuffix(" (unrated)")) for ms, label in clocks.choices]

    def clean_seats(self) -> int:
        seats: int = self.cleaned_data["seats"]
        if self.cleaned_data.get("format") == Tournament.Format.ROUND_ROBIN and seats > MIN_SEATS:
            raise forms.ValidationError("A round robin has two at a table.")
        return seats

    def options(self) -> Options:
        return Options(**{field.name: self.cleaned_data[field.name] for field in fields(Options)})


class RoundForm(forms.Form):
    round = forms.IntegerField(min_value=1)


class HurryForm(RoundForm):
    """`round` is the match's, so that a late press hurries no later turn."""

    table = forms.CharField()


class ReplaceLinkForm(forms.Form):
    replaced_before = forms.IntegerField()


class EntrantForm(forms.Form):
    entrant = forms.IntegerField()
    name = NameField(required=False)
