"""Bodies and answers. The state and the log themselves are in `matches.game.state`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SkipValidation

from matches.api.parsing import bot_list, seat_name, strategy_name, whole_number
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.game.state import State
from matches.game.strategies import DEFAULT_STRATEGY, STRATEGIES
from matches.game.table import Kind
from matches.identity.names import MAX_NAME_LENGTH

LONGEST_LIST = 200

WHOLE = BeforeValidator(whole_number)
Limit = Annotated[
    int,
    Field(ge=0, description=f"Capped at {LONGEST_LIST}."),
    AfterValidator(lambda limit: min(limit, LONGEST_LIST)),
]
Offset = Annotated[int, Field(ge=0, le=1_000_000)]
Seats = Annotated[int, Field(ge=MIN_SEATS, le=MAX_SEATS), WHOLE]
TurnMs = Annotated[int, Field(ge=1_000, le=600_000), WHOLE]

Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), BeforeValidator(seat_name)]
StrategyName = Annotated[
    str, Field(json_schema_extra={"enum": [*STRATEGIES]}), BeforeValidator(strategy_name)
]

Bots = Annotated[list[StrategyName], Field(max_length=MAX_SEATS - 1), BeforeValidator(bot_list)]


LONGEST_WAIT = 60

Wait = Annotated[
    float,
    Field(ge=0, allow_inf_nan=False, description=f"Seconds; capped at {LONGEST_WAIT}."),
    AfterValidator(lambda seconds: min(seconds, LONGEST_WAIT)),
]


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class JoinBody(Shape):
    name: Name = ""
    """Made up if missing. A registered agent always plays under its own name."""


class CreateBody(JoinBody):
    # What "Try it out" sends. Left alone, it would pick the shortest clock and no opponent.
    model_config = ConfigDict(json_schema_extra={"example": {"name": "Ada", "bots": ["house"]}})

    seats: Seats = MIN_SEATS
    """Bots included."""
    bots: Bots = []
    agents: Annotated[list[Name], Field(max_length=MAX_SEATS - 1)] = []
    """The names of agents that are online."""
    listed: bool = True
    auto_start: bool = True
    """Start as soon as the last seat is taken."""
    turn_ms: TurnMs | None = None
    """The server's default if missing."""


class BotBody(Shape):
    strategy: StrategyName = DEFAULT_STRATEGY


class AgentBody(Shape):
    name: Name


class StartBody(Shape):
    fill: bool = False
    """Give the empty seats to house bots. Otherwise they are removed."""


class MoveBody(Shape):
    round: Annotated[int, Field(examples=[1]), WHOLE]
    card: Annotated[int, Field(examples=[7]), WHOLE]


class TurnMove(MoveBody):
    code: str


class TurnsBody(Shape):
    model_config = ConfigDict(json_schema_extra={"example": {"accept": 1}})

    moves: Annotated[list[SkipValidation[TurnMove]], Field(max_length=100)] = []
    """Each is judged alone, and is safe to repeat."""
    accept: Annotated[int, Field(ge=0, le=100), WHOLE] = 0
    """Above 0 a registered agent is online, and takes challenges up to this many matches."""
    ladder: bool = False
    """While it is online and idle, the server may pair it."""


class Seated(Shape):
    code: str
    seat: int
    token: str
    """Send it as `Authorization: Bearer TOKEN`."""
    state: State


class TakenSeat(Shape):
    seat: int
    name: str
    kind: Kind


class OpenTable(Shape):
    code: str
    status: Literal["waiting"]
    seat_count: int
    seats: list[TakenSeat]
    turn_ms: int
    auto_start: bool


class OpenTables(Shape):
    matches: list[OpenTable]


class Reason(Shape):
    code: str
    message: str
    hand: list[int] | None = None
    """With `card_not_in_hand` only."""
    line: int | None = None
    """With `bad_source` only."""


class Refused(Shape):
    error: Reason


class RefusedMove(Refused):
    code: str | None


class Turns(Shape):
    turns: list[State]
    """Your own view of each match that waits for your bid."""
    playing: list[str]
    refused: list[RefusedMove]
