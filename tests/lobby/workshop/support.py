from matches import services
from matches.records.snapshot import load
from matches.workers import house


def settled(code):
    """The match, once the server's bots have done all that they can."""
    while True:
        house.wait_until_idle()
        snapshot = load(code)
        if all(seat.is_on_the_clock for seat in snapshot.yet_to_bid()):
            return snapshot
        house.take_turns(snapshot)


def play(code, player, rounds=range(1, 12)):
    """The person bids each round's own number."""
    for number in rounds:
        settled(code)
        services.place_bid(code, player.identity, number, number)
    return settled(code).state(None)
