from lobby.tournaments.models import MOST_ENTRANTS
from matches.refusals import Conflict, Refusal


class NoSuchTournament(Refusal):
    status, code = 404, "no_such_tournament"
    message = "No tournament has that code. A code is five letters and digits, such as T4HK9."


class NotOrganiser(Refusal):
    status, code = 403, "not_organiser"
    message = "Only the organiser can do that."


class NotAdmitted(Refusal):
    status, code = 403, "not_admitted"


class TournamentFull(Conflict):
    code = "tournament_full"
    message = f"A tournament has at most {MOST_ENTRANTS} entrants, and this one is full."


class TournamentOver(Conflict):
    code = "tournament_over"
    message = "This tournament is over."


class RoundInPlay(Conflict):
    code = "round_in_play"
    message = "Some tables are still playing. Wait for them, or hurry them along."


class NotThatRound(Conflict):
    code = "wrong_round"

    def __init__(self, asked: int, current: int) -> None:
        super().__init__(f"The next round is {current + 1}, not {asked}.")


class NoSuchEntrant(Refusal):
    status, code = 404, "not_found"
    message = "That entrant is not in this tournament."


class Removed(NotAdmitted):
    message = "The organiser has removed you from this tournament."
