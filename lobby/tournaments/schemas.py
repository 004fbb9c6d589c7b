"""The bodies and answers of the tournaments' API."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from lobby.tournaments.models import MOST_ROUNDS, Entrant
from lobby.tournaments.overview import Overview
from lobby.tournaments.standings import PARTS_OF_A_POINT
from lobby.workshop.api import Source
from matches.api.schemas import WHOLE, JoinBody, Name, Seats, Shape, TurnMs
from matches.game.rules import MIN_SEATS
from matches.game.table import Status
from matches.identity.names import comparable

LONGEST_PAUSE_MS = 86_400_000


def _as_word(value: object) -> object:
    """`Round Robin` and `round_robin` are both `round-robin`."""
    if not isinstance(value, str):
        return value
    return comparable(value.replace("_", " ")).replace(" ", "-")


WORD = BeforeValidator(_as_word)


class NewTournament(Shape):
    model_config = ConfigDict(json_schema_extra={"example": {"name": "Friday", "rounds": 3}})

    name: Name = ""
    format: Annotated[Literal["swiss", "round-robin"], WORD] = "swiss"
    seats: Seats = MIN_SEATS
    """At the largest table."""
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS), WHOLE] | None = None
    """If missing, until the organiser ends it."""
    turn_ms: TurnMs | None = None
    entry: Annotated[Literal["both", "people", "agents"], WORD] = "both"
    pause_ms: Annotated[int, Field(ge=0, le=LONGEST_PAUSE_MS), WHOLE] | None = None
    """Between rounds. If missing, the organiser starts each."""
    listed: bool = False
    made_up_names: bool = False
    """Every entrant is given a name. Only the organiser's pages show the one that they sent."""


class Entry(JoinBody):
    source: Source | None = None
    """A file with `choose(state)`, for the server to play. The organiser can read it."""


class NextRound(Shape):
    round: Annotated[int, Field(ge=1, examples=[1]), WHOLE]


class StandingRow(Shape):
    entrant: int
    name: str
    rank: int
    points: float
    score: int
    played: int
    withdrawn: bool


class TableRow(Shape):
    round: int
    code: str
    status: Status
    entrants: list[int | None]
    """By seat; null for a house bot."""


class TournamentState(Shape):
    code: str
    name: str
    status: Literal["waiting", "playing", "finished"]
    version: int
    round: int
    format: str
    seats: int
    rounds: int | None
    turn_ms: int
    entry: str
    pause_ms: int | None
    listed: bool
    made_up_names: bool
    door_closed: bool
    standings: list[StandingRow]
    tables: list[TableRow]


class Organised(Shape):
    code: str
    token: str
    """The organiser's. It is no entry."""
    tournament: TournamentState


class Entered(Shape):
    entrant: int
    token: str
    """It also holds the entrant's seat in each match, and works with /api/turns."""
    tournament: TournamentState


class EntryState(Shape):
    status: Literal["waiting", "playing", "finished"]
    round: int
    is_settled: bool
    """Finished, and with every result in."""
    entrants: int
    standing: StandingRow | None
    """Null for the removed."""
    why_out: Literal["asked", "left", "absent", "owner", "deleted", "removed"] | None


def state_of(overview: Overview, from_round: int = 1) -> dict[str, Any]:
    plain = [
        field for field in TournamentState.model_fields if field not in ("standings", "tables")
    ]
    tables = overview.all_tables() if from_round < overview.tournament.round else overview.tables
    return {field: getattr(overview.tournament, field) for field in plain} | {
        "standings": [_standing(overview, each) for each in overview.standings],
        "tables": [
            {"round": t.round, "code": t.code, "status": t.status, "entrants": t.seating}
            for t in tables
            if t.code and t.round >= from_round
        ],
    }


def entry_state(overview: Overview, entrant: Entrant) -> dict[str, Any]:
    return {
        "status": overview.tournament.status,
        "round": overview.seated_round,
        "is_settled": overview.is_over,
        "entrants": len(overview.standings),
        "standing": None if entrant.removed else _standing(overview, entrant),
        "why_out": why_out(entrant),
    }


def why_out(entrant: Entrant) -> str | None:
    return "removed" if entrant.removed else entrant.why_out or None


def _standing(overview: Overview, entrant: Entrant) -> dict[str, Any]:
    return {
        "entrant": entrant.pk,
        "name": entrant.name,
        "rank": overview.ranks[entrant.pk],
        "points": entrant.points / PARTS_OF_A_POINT,
        "score": entrant.score,
        "played": entrant.played,
        "withdrawn": entrant.withdrawn,
    }
