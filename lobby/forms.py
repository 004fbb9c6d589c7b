"""The home page's forms, and the fields that the lobby's other forms share with them."""

from typing import Any

from django import forms
from django.apps import apps
from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from matches import codes
from matches.display.house_bots import SPHINX
from matches.display.words import duration
from matches.forms import BotForm, JoinForm
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity import credentials
from matches.services import TableOptions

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


def count_field(label: StrOrPromise, least: int, most: int) -> forms.TypedChoiceField:
    choices = [(number, number) for number in range(least, most + 1)]
    return radios(choices, least, label=label, coerce=int)


def seats_field(label: StrOrPromise) -> forms.TypedChoiceField:
    return count_field(label, MIN_SEATS, MAX_SEATS)


def listed_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=gettext_lazy("Show it on the home page, for anyone to join"), required=False
    )


def turn_clock_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=gettext_lazy("Turn clock"),
        choices=turn_clock_choices,
        coerce=int,
        initial=lambda: settings.TURN_MS,
    )


def turn_clock_choices() -> list[tuple[int, str]]:
    return [(ms, _clock_label(ms)) for ms in sorted({*TURN_CLOCKS_MS, settings.TURN_MS})]


def _clock_label(ms: int) -> str:
    length = duration(ms)
    if ms >= settings.TURN_MS:
        return length
    # Translators: a turn clock, such as "15 seconds", that is too short for a rated match.
    return gettext("%(length)s (unrated)") % {"length": length}


class QuickPlayForm(BotForm, RepeatableForm):
    opponents = count_field(gettext_lazy("Opponents"), 1, MAX_SEATS - 1)

    def bots(self) -> list[str]:
        opponents: int = self.cleaned_data["opponents"]
        strategy = self.cleaned_data["strategy"]
        return [strategy] * (1 if strategy == SPHINX.strategy else opponents)


class NewTableForm(JoinForm, RepeatableForm):
    seats = seats_field(gettext_lazy("Seats"))
    turn_ms = turn_clock_field()
    listed = listed_field()

    def __init__(self, *args: Any, usual_name: str | None, **kwargs: Any) -> None:
        """With no `usual_name` the reader is signed in, and plays under the account's name."""
        super().__init__(*args, **kwargs)
        if usual_name is None:
            del self.fields["name"]
        else:
            self.fields["name"].widget.attrs.update(placeholder=usual_name, autocomplete="nickname")

    def options(self) -> TableOptions:
        chosen = self.cleaned_data
        # The host is often still in a chat app, sending the link, when the last seat is taken.
        return TableOptions(
            chosen["seats"], listed=chosen["listed"], turn_ms=chosen["turn_ms"], auto_start=False
        )


class FindTableForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code or invite link"),
        error_messages={"required": gettext_lazy("Type the table’s code, or paste its link.")},
        widget=forms.TextInput(
            {
                "placeholder": "K7MQ4",
                "autocapitalize": "characters",
                "autocomplete": "off",
                "dir": "ltr",
                "spellcheck": "false",
            }
        ),
    )

    def clean_code(self) -> str:
        code = codes.read_code(self.cleaned_data["code"])
        if code is None:
            reason = gettext(
                "A code is five letters and digits, such as K7MQ4. It never has 0, 1, I, L or O."
            )
            raise forms.ValidationError(reason)
        models = map(apps.get_model, settings.MODELS_WITH_CODES)
        self.found = next((row for each in models for row in each.objects.filter(code=code)), None)
        if self.found is None:
            reason = gettext("No table has the code %(code)s. Check it with the host.")
            raise forms.ValidationError(reason, params={"code": code})
        return code


class FilterForm(forms.Form):
    """Each field narrows a list. One that is wrong shows its error and narrows nothing."""

    conditions: dict[str, dict[str, Q]]

    def chosen(self) -> Q:
        self.is_valid()
        picks = (
            (options, self.cleaned_data.get(name)) for name, options in self.conditions.items()
        )
        return Q(*(options[pick] for options, pick in picks if pick))
