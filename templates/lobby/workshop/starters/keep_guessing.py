# A bot that always does the same can be read, and outbid by one.
import random


def choose(state):
    hand = state["you"]["hand"]

    # Aim somewhere in a range. A wider one hides more, and wastes more.
    aim = abs(state["stake"]) * 1.5 + random.uniform(-1, 2)

    return min(hand, key=lambda card: abs(card - aim))
