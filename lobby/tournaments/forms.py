from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Self

from django import forms
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from lobby.forms import RepeatableForm, listed_field, radios, seats_field, turn_clock_field
from lobby.tournaments.models import MOST_ROUNDS, Tournament
from lobby.tournaments.services.organising import Options
from matches.display.words import duration
from matches.forms import NameField
from matches.game.rules import MIN_SEATS

PAUSES_MS = (10_000, 30_000, 120_000)


def pause_choices(pauses_ms: Iterable[int] = PAUSES_MS) -> list[tuple[str, str]]:
    timed = [(str(ms), duration(ms)) for ms in pauses_ms]
    return [("", gettext("Until I press Next round")), *timed]


class PauseForm(forms.Form):
    pause_ms = forms.TypedChoiceField(
        label=gettext_lazy("Pause between rounds"),
        choices=pause_choices,
        coerce=int,
        empty_value=None,
        required=False,
    )

    def keep_choice(self, pause_ms: int | None) -> Self:
        """A program may have chosen a pause that the page does not offer."""
        if pause_ms is not None:
            pauses: Any = self.fields["pause_ms"]
            pauses.choices = pause_choices(sorted({*PAUSES_MS, pause_ms}))
        return self


class NewTournamentForm(PauseForm, RepeatableForm):
    name = NameField(
        label=pgettext_lazy("of a tournament", "Name"),
        error_messages={
            "required": gettext_lazy("Give the tournament a name, such as Friday or Class 4B.")
        },
        widget=forms.TextInput(
            {"placeholder": gettext_lazy("Friday night"), "autocomplete": "off", "dir": "auto"}
        ),
    )
    format = radios(
        Tournament.Format.choices,
        Tournament.Format.SWISS,
        label=pgettext_lazy("of a tournament", "Format"),
        help_text=gettext_lazy(
            "Swiss: you meet entrants with similar points. Round robin: you meet everybody once."
        ),
    )
    seats = seats_field(gettext_lazy("Table size"))
    rounds = forms.IntegerField(
        label=pgettext_lazy("of a tournament", "Rounds"),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        widget=forms.TextInput(
            {"placeholder": gettext_lazy("Until I end it"), "inputmode": "numeric"}
        ),
    )
    turn_ms = turn_clock_field()
    entry = radios(
        Tournament.Entry.choices,
        Tournament.Entry.PEOPLE,
        label=gettext_lazy("Open to"),
        help_text=gettext_lazy("Agents are programs, such as a class’s bots."),
    )
    listed = listed_field()
    made_up_names = forms.BooleanField(
        label=gettext_lazy("Made-up names only"),
        required=False,
        help_text=gettext_lazy(
            "Everybody plays under a name such as Jade Otter. Only you see who is who."
        ),
    )
    field_order = ["name", "format", "seats", "rounds", "pause_ms", "turn_ms", "entry", "listed"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # No clock makes a tournament's matches rated.
        clocks: Any = self.fields["turn_ms"]
        clocks.choices = [(ms, duration(ms)) for ms, _ in clocks.choices]

    def clean_seats(self) -> int:
        seats: int = self.cleaned_data["seats"]
        if self.cleaned_data.get("format") == Tournament.Format.ROUND_ROBIN and seats > MIN_SEATS:
            raise forms.ValidationError(gettext("A round robin has two at a table."))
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
