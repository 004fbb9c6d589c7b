"""The game in plain words, shared by the table, the replay and the agent kit."""

from collections.abc import Sequence

from matches.game.state import RoundState


def numeral(value: int) -> str:
    """A score as players read it, with a true minus: 4, 0, −3."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """A stake or a change as players read it: +4, 0, −3."""
    return f"+{value}" if value > 0 else numeral(value)


def listing(items: Sequence[object]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def subject(name: str) -> str:
    """A name for a sentence, where one player called You must not read as the reader."""
    return f"“{name}”" if name.casefold() == "you" else name


def instruction(stake: int) -> str:
    return f"{'Highest' if stake >= 0 else 'Lowest'} unique bid takes {signed(stake)}"


def explain_round(
    resolved: RoundState, names: Sequence[str], *, is_last: bool, you: int | None = None
) -> str:
    """One sentence on why the stake went where it did, addressed to seat `you` if given."""
    bids, taker, stake = resolved["bids"], resolved["taker"], signed(resolved["stake"])
    cancelled = sorted({bid for bid in bids if bids.count(bid) > 1}, reverse=True)
    ties = f"The {listing([f'{bid}s' for bid in cancelled])} cancel" if cancelled else ""
    if taker is None:
        return f"{ties}, so {stake} {'goes to nobody' if is_last else 'rides on in the pot'}."
    pick = max if resolved["stake"] >= 0 else min
    why = "the highest bid" if pick is max else "the lowest bid"
    # Equal bids are a cause only if one of them would have taken the stake.
    is_cause = pick(bids) != bids[taker]
    you_take = "you take" if is_cause else "You take"
    who = you_take if taker == you else f"{subject(names[taker])} takes"
    taking = f"{who} {stake} with {bids[taker]}"
    if not is_cause:
        return f"{taking}, {why}{f'; t{ties[1:]}' if ties else ''}."
    is_alone = sum(bid not in cancelled for bid in bids) == 1
    return f"{ties}, so {taking}, {'the only bid' if is_alone else why} left."
