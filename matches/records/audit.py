"""Re-deriving a match from its deck and moves, to compare with what is stored beside them."""

from collections.abc import Iterator

from matches.game.rules import Game
from matches.game.secrecy import round_state
from matches.game.table import commitment
from matches.models import Event, Match, Move
from matches.records.snapshot import Snapshot, load


def differences(code: str) -> list[str]:
    """Safe while the match is being played: everything is read as of one version."""
    try:
        snapshot = load(code)
    except (ValueError, IndexError) as error:
        return [f"its moves cannot be replayed: {error}"]
    events = list(snapshot.match.events.filter(seq__lte=snapshot.match.version))
    return [
        f"{what}: stored {stored}, but derived {derived}"
        for what, stored, derived in _comparisons(snapshot, events)
        if stored != derived
    ]


def _comparisons(snapshot: Snapshot, events: list[Event]) -> Iterator[tuple[str, object, object]]:
    match, seats, game = snapshot.match, snapshot.seats, snapshot.game
    yield "seat numbers", [seat.number for seat in seats], list(range(len(seats)))
    yield "number of events", len(events), match.version
    yield "round", match.round, game.round if game else 0
    if match.is_over:
        unseen = Move.objects.filter(seat__in=seats, version__gt=match.version)
        yield "moves after its end", unseen.count(), 0
    if game is None:
        return
    yield "seat count", match.seat_count, len(seats)
    yield "finished", match.status == Match.Status.FINISHED, game.is_over
    for seat in seats:
        result = (game.scores[seat.number], game.places[seat.number])
        derived = result if game.is_over else (None, None)
        yield f"score and place of seat {seat.number}", (seat.score, seat.place), derived
    yield from _log_comparisons(match, game, events)


def _log_comparisons(
    match: Match, game: Game, events: list[Event]
) -> Iterator[tuple[str, object, object]]:
    def logged(event_type: str) -> list[dict[str, object]]:
        return [event.details for event in events if event.type == event_type]

    promised = [details.get("commitment") for details in logged("match_started")]
    yield "commitment", promised, [commitment(match.salt, game.deck)]
    bids = len(game.rounds) * len(game.hands) + sum(card is not None for card in game.sealed)
    yield "bids in the log", len(logged("bid_placed")), bids
    yield "rounds in the log", len(logged("round_resolved")), len(game.rounds)
    for stored, resolved in zip(logged("round_resolved"), game.rounds, strict=False):
        yield f"round {resolved.number} in the log", stored, round_state(resolved)
