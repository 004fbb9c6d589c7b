# choose is called once a round, and returns one card.
def choose(state):
    hand = state["you"]["hand"]
    stake = state["stake"]

    # The card that this stake seems worth. Try other numbers!
    aim = stake + 2

    # Of the cards that are left, play the nearest.
    return min(hand, key=lambda card: abs(card - aim))
