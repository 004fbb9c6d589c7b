from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from bidder import rules
from bidder.models import Sale


class NumbersField(forms.RegexField):
    """Small whole numbers between spaces, as in "5 3 8". Being flat, it has no nesting to bound."""

    default_error_messages = {"invalid": "Enter whole numbers from 0 to 99, between spaces."}

    def __init__(self) -> None:
        super().__init__(r"\A[0-9]{1,2}( +[0-9]{1,2})*\Z", max_length=60, strip=True)

    def clean(self, value: Any) -> list[int]:
        return [int(number) for number in super().clean(value).split()]


class SaleForm(forms.ModelForm[Sale]):
    """A finished sale as the browser reports it, valid only if it can be replayed."""

    # A page of the first release names no opponent.
    opponent = forms.TypedChoiceField(
        choices=rules.OPPONENTS, required=False, empty_value=rules.CLASSIC
    )
    lots = NumbersField()
    bids = NumbersField()
    computer_bids = NumbersField()

    class Meta:
        model = Sale
        fields = ["key", "size", "opponent", "lots", "bids", "computer_bids", "finished_at"]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        sent = self.cleaned_data
        played = sent["lots"], sent["bids"], sent["computer_bids"]
        try:
            end = rules.replay(rules.SIZES[sent["size"]], *played, sent["opponent"])
        except rules.ImpossibleSale as fault:
            raise ValidationError(str(fault), code="impossible") from fault
        self.instance.total, self.instance.computer_total = end.total, end.computer_total

    def faults(self) -> str:
        """Every error in one line, each with the name of its field."""
        return " ".join(
            f"{name}: {message}" if name in self.fields else str(message)
            for name, messages in self.errors.items()
            for message in messages
        )
