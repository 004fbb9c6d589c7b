# Everybody's cards are in plain view. Only this round's bid is secret.
def choose(state):
    hand = state["you"]["hand"]
    size = abs(state["stake"])  # dodging -3 is worth as much as taking +3
    others = [seat for seat in state["seats"] if seat["seat"] != state["you"]["seat"]]
    their_best = max(max(seat["hand"]) for seat in others)

    # For a big stake, the cheapest card that nobody can beat.
    sure = [card for card in hand if card > their_best]
    if size >= 5 and sure:
        return min(sure)

    # For a small one, lose cheaply.
    if size <= 2:
        return min(hand)

    return min(hand, key=lambda card: abs(card - (size + 5)))
