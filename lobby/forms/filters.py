"""The filters of a history and of the leaderboard."""

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from lobby.models import Rating
from lobby.models.rating import IS_SETTLED
from matches.forms import NameField
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity.registered_names import name_key
from matches.models import Match, Seat

COUNTS_FOR_RATINGS = Q(match__rated=True) & ~Q(match__status=Match.Status.ABANDONED)


class FilterForm(forms.Form):
    """Each field narrows a list. One that is wrong shows its error and narrows nothing."""

    conditions: dict[str, dict[str, Q]]

    def chosen(self) -> Q:
        self.is_valid()
        picks = (
            (options, self.cleaned_data.get(name)) for name, options in self.conditions.items()
        )
        return Q(*(options[pick] for options, pick in picks if pick))


class HistoryFilter(FilterForm):
    conditions = {
        "result": {"won": Q(place=1), "lost": Q(place__gt=1), "unfinished": Q(place=None)},
        "seats": {str(n): Q(match__seat_count=n) for n in range(MIN_SEATS, MAX_SEATS + 1)},
        "rated": {"yes": COUNTS_FOR_RATINGS, "no": ~COUNTS_FOR_RATINGS},
    }

    result = forms.ChoiceField(
        required=False, choices={"": "Any"} | {key: key.title() for key in conditions["result"]}
    )
    seats = forms.ChoiceField(
        required=False, choices={"": "Any"} | {key: key for key in conditions["seats"]}
    )
    rated = forms.ChoiceField(required=False, choices={"": "Any", "yes": "Yes", "no": "No"})
    opponent = NameField(required=False, widget=forms.SearchInput)

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        seats = seats.filter(self.chosen())
        if name := self.cleaned_data.get("opponent"):
            # A seat that an account took as a guest keeps the guest's name.
            key = name_key(name)
            is_named = Q(name_key__contains=key) | Q(user__name_key__contains=key)
            named = Seat.objects.filter(is_named, match=OuterRef("match"))
            seats = seats.filter(Exists(named.exclude(pk=OuterRef("pk"))))
        return seats


class LeaderboardFilter(FilterForm):
    conditions = {
        "kind": {
            "people": Q(user__isnull=False),
            "agents": Q(agent__isnull=False),
            "bots": Q(strategy__isnull=False),
        },
        "provisional": {"hide": IS_SETTLED},
    }

    kind = forms.ChoiceField(
        required=False, choices={"": "All"} | {key: key.title() for key in conditions["kind"]}
    )
    provisional = forms.ChoiceField(required=False, choices={"": "Show", "hide": "Hide"})

    def narrow(self, ratings: QuerySet[Rating]) -> QuerySet[Rating]:
        return ratings.filter(self.chosen())
