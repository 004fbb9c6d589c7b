"""What the forms for a new table and for a new tournament both ask."""

from typing import Any

from django import forms
from django.conf import settings

from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity import credentials

TURN_CLOCKS_MS = (15_000, 30_000, 45_000, 90_000, 180_000, 600_000)


class RepeatableForm(forms.Form):
    """Sent twice, as by a double click or a reload, it makes one table."""

    request_key = forms.CharField(
        initial=credentials.new_secret, required=False, widget=forms.HiddenInput
    )


def radios(choices: Any, initial: object, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=choices, initial=initial, widget=forms.RadioSelect, **options
    )


def count_field(label: str, least: int, most: int) -> forms.TypedChoiceField:
    choices = [(number, number) for number in range(least, most + 1)]
    return radios(choices, least, label=label, coerce=int)


def seats_field(label: str) -> forms.TypedChoiceField:
    return count_field(label, MIN_SEATS, MAX_SEATS)


def listed_field(initial: bool) -> forms.BooleanField:
    return forms.BooleanField(label="List it, for anyone to join", initial=initial, required=False)


def turn_clock_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Turn clock", choices=turn_clock_choices, coerce=int, initial=lambda: settings.TURN_MS
    )


def turn_clock_choices() -> list[tuple[int, str]]:
    def label(ms: int) -> str:
        length = f"{ms / 1000:g} seconds" if ms < 120_000 else f"{ms / 60_000:g} minutes"
        return f"{length} (unrated)" if ms < settings.TURN_MS else length

    return [(ms, label(ms)) for ms in sorted({*TURN_CLOCKS_MS, settings.TURN_MS})]
