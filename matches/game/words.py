"""The game in English, for the kit, the commands and the API.

Pages use `matches.display.words`, which translates the sentences that are chosen here.
"""

from collections.abc import Sequence

from matches.game.state import RoundState


def gettext_noop(sentence: str) -> str:
    """Marks it for `makemessages`, in code that may not import Django."""
    return sentence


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


def instruction_sentence(stake: int) -> str:
    if stake >= 0:
        return gettext_noop("Highest unique bid takes %(stake)s")
    return gettext_noop("Lowest unique bid takes %(stake)s")


def instruction(stake: int) -> str:
    return instruction_sentence(stake) % {"stake": signed(stake)}


# By which bid took the stake: as it is said of somebody else, and as it is said to the taker.
TAKINGS = {
    "highest": (
        gettext_noop("%(name)s takes %(stake)s with %(card)s, the highest bid."),
        gettext_noop("You take %(stake)s with %(card)s, the highest bid."),
    ),
    "highest, with a tie": (
        gettext_noop(
            "%(name)s takes %(stake)s with %(card)s, the highest bid; the %(ties)s cancel."
        ),
        gettext_noop("You take %(stake)s with %(card)s, the highest bid; the %(ties)s cancel."),
    ),
    "lowest": (
        gettext_noop("%(name)s takes %(stake)s with %(card)s, the lowest bid."),
        gettext_noop("You take %(stake)s with %(card)s, the lowest bid."),
    ),
    "lowest, with a tie": (
        gettext_noop(
            "%(name)s takes %(stake)s with %(card)s, the lowest bid; the %(ties)s cancel."
        ),
        gettext_noop("You take %(stake)s with %(card)s, the lowest bid; the %(ties)s cancel."),
    ),
    "highest left": (
        gettext_noop(
            "The %(ties)s cancel, so %(name)s takes %(stake)s with %(card)s, the highest bid left."
        ),
        gettext_noop(
            "The %(ties)s cancel, so you take %(stake)s with %(card)s, the highest bid left."
        ),
    ),
    "lowest left": (
        gettext_noop(
            "The %(ties)s cancel, so %(name)s takes %(stake)s with %(card)s, the lowest bid left."
        ),
        gettext_noop(
            "The %(ties)s cancel, so you take %(stake)s with %(card)s, the lowest bid left."
        ),
    ),
    "only left": (
        gettext_noop(
            "The %(ties)s cancel, so %(name)s takes %(stake)s with %(card)s, the only bid left."
        ),
        gettext_noop(
            "The %(ties)s cancel, so you take %(stake)s with %(card)s, the only bid left."
        ),
    ),
}


def cancelled_cards(bids: Sequence[int]) -> list[int]:
    return sorted({bid for bid in bids if bids.count(bid) > 1}, reverse=True)


def round_sentence(resolved: RoundState, *, is_last: bool, you: int | None) -> str:
    """Why the stake went where it did, with its values still to be filled in."""
    bids, taker = resolved["bids"], resolved["taker"]
    if taker is None and is_last:
        return gettext_noop("The %(ties)s cancel, so %(stake)s goes to nobody.")
    if taker is None:
        return gettext_noop("The %(ties)s cancel, so %(stake)s stays in the pot.")
    cancelled = cancelled_cards(bids)
    which, best = ("highest", max(bids)) if resolved["stake"] >= 0 else ("lowest", min(bids))
    # Equal bids are a cause only if one of them would have taken the stake.
    if best != bids[taker]:
        is_alone = sum(bid not in cancelled for bid in bids) == 1
        which = "only left" if is_alone else f"{which} left"
    elif cancelled:
        which = f"{which}, with a tie"
    return TAKINGS[which][taker == you]


def explain_round(
    resolved: RoundState, names: Sequence[str], *, is_last: bool, you: int | None = None
) -> str:
    """One sentence on why the stake went where it did, addressed to seat `you` if given."""
    bids, taker = resolved["bids"], resolved["taker"]
    values: dict[str, object] = {"stake": signed(resolved["stake"])}
    if cancelled := cancelled_cards(bids):
        values["ties"] = listing([f"{card}s" for card in cancelled])
    if taker is not None:
        values |= {"name": subject(names[taker]), "card": bids[taker]}
    return round_sentence(resolved, is_last=is_last, you=you) % values
