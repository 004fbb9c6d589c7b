from django.utils.translation import gettext, gettext_lazy, ngettext

from lobby.tournaments.models import MOST_ENTRANTS
from matches.refusals import Conflict, Refusal


class NoSuchTournament(Refusal):
    status, code = 404, "no_such_tournament"
    reason = gettext_lazy(
        "No tournament has that code. A code is five letters and digits, such as T4HK9."
    )


class NotOrganiser(Refusal):
    status, code = 403, "not_organiser"
    reason = gettext_lazy("Only the organiser can do that.")


class NotAdmitted(Refusal):
    status, code = 403, "not_admitted"


class TournamentFull(Conflict):
    code = "tournament_full"

    def __init__(self) -> None:
        sentence = ngettext(
            "A tournament has at most %(count)s entrant, and this one is full.",
            "A tournament has at most %(count)s entrants, and this one is full.",
            MOST_ENTRANTS,
        )
        super().__init__(sentence % {"count": MOST_ENTRANTS})


class TournamentOver(Conflict):
    code = "tournament_over"
    reason = gettext_lazy("This tournament is over.")


class RoundInPlay(Conflict):
    code = "round_in_play"
    reason = gettext_lazy("Some tables are still playing. Wait for them, or hurry them.")


class NotThatRound(Conflict):
    code = "wrong_round"

    def __init__(self, asked: int, current: int) -> None:
        sentence = gettext("The next round is %(next)s, not %(asked)s.")
        super().__init__(sentence % {"next": current + 1, "asked": asked})


class NoSuchEntrant(Refusal):
    status, code = 404, "not_found"
    reason = gettext_lazy("That entrant is not in this tournament.")


class Removed(NotAdmitted):
    reason = gettext_lazy("The organiser has removed you from this tournament.")
