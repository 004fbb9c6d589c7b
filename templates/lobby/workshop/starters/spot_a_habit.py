# Past rounds show how far above the stake the opponent likes to bid.
def choose(state):
    hand = state["you"]["hand"]
    them = 1 if state["you"]["seat"] == 0 else 0

    gaps = [past["bids"][them] - past["stake"] for past in state["rounds"]]
    habit = sorted(gaps)[len(gaps) // 2] if gaps else 3  # the middle one
    guess = state["stake"] + habit

    # Beat the guess by as little as you can, or else lose cheaply.
    better = [card for card in hand if card > guess]
    return min(better) if better else min(hand)
