from typing import Any

from django import forms

from lobby.forms import fields
from lobby.tournaments.models import Tournament
from matches import codes
from matches.forms import BotForm, JoinForm
from matches.game.rules import MAX_SEATS
from matches.game.strategies import difficulties_at
from matches.models import Match
from matches.services import TableOptions


class QuickPlayForm(BotForm, fields.RepeatableForm):
    opponents = fields.count_field("Opponents", 1, MAX_SEATS - 1)
    field_order = ["strategy", "opponents"]

    def options(self) -> TableOptions:
        strategy, seats = self.cleaned_data["strategy"], self.cleaned_data["opponents"] + 1
        bots = [strategy if strategy in difficulties_at(seats) else "master"] * (seats - 1)
        return TableOptions(seats=seats, bots=bots)


class NewTableForm(JoinForm, fields.RepeatableForm):
    seats = fields.seats_field("Seats")
    turn_ms = fields.turn_clock_field()
    listed = fields.listed_field(initial=True)

    def __init__(self, *args: Any, usual_name: str | None, **kwargs: Any) -> None:
        """With no `usual_name` the visitor is signed in, and plays under the account's name."""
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
        label="Code or invite link",
        error_messages={"required": "Type the table’s code, or paste its link."},
        widget=forms.TextInput(
            {
                "placeholder": "K7MQ4",
                "autocapitalize": "characters",
                "autocomplete": "off",
                "spellcheck": "false",
            }
        ),
    )

    def clean_code(self) -> str:
        code = codes.read_code(self.cleaned_data["code"])
        if code is None:
            raise forms.ValidationError(
                "A code is five letters and digits, such as K7MQ4. It never has 0, 1, I, L or O."
            )
        match = Match.objects.filter(code=code).first()
        self.found = match or Tournament.objects.filter(code=code).first()
        if self.found is None:
            raise forms.ValidationError(f"No table has the code {code}. Check it with the host.")
        return code
