"""Learn to beat `rank-match`, then play it on the server at BASE: python -m bots.rl.example"""

import sys

import numpy as np
from numpy.typing import NDArray

from bots import ClientError, play
from bots.machine import MissingExtra, print_anything
from bots.rl import Observation, as_strategy, parallel_env
from bots.rl.observations import PRIZE
from bots.words import describe
from matches.game.rules import CARDS, PRIZES

OPPONENT = "rank-match"
LEARNING_RATE = 0.02


class PrizePolicy:
    """How much it likes each card for each prize. It ignores the rest of the observation."""

    def __init__(self) -> None:
        self.liking = np.zeros((len(CARDS), len(PRIZES)))

    def chances(self, seen: Observation) -> NDArray[np.float64]:
        liking = np.where(seen["action_mask"], self.liking @ seen["observation"][PRIZE], -np.inf)
        odds: NDArray[np.float64] = np.exp(liking - liking.max())
        return odds / float(odds.sum())

    def __call__(self, seen: Observation) -> int:
        return int(self.chances(seen).argmax())


def train(games: int = 400, seed: int = 0) -> PrizePolicy:
    """REINFORCE: after a game that went better than usual, make its actions likelier."""
    env = parallel_env(bots=[OPPONENT], reward="points")
    policy, rng, usual_lead = PrizePolicy(), np.random.default_rng(seed), 0.0
    env.reset(seed=seed)
    for _ in range(games):
        observations = env.reset()[0]
        gradient, lead = np.zeros_like(policy.liking), 0.0
        while env.agents:
            seen = observations["player_0"]
            chances = policy.chances(seen)
            action = rng.choice(len(CARDS), p=chances)
            gradient += np.outer(np.eye(len(CARDS))[action] - chances, seen["observation"][PRIZE])
            observations, rewards = env.step({"player_0": action})[:2]
            lead += rewards["player_0"]
        policy.liking += LEARNING_RATE * (lead - usual_lead) * gradient
        usual_lead += 0.1 * (lead - usual_lead)
    return policy


def main() -> None:
    print_anything()
    try:
        choose = as_strategy(train())
        print(describe(play(choose, name="Learner", bots=[OPPONENT]), every_round=True))
    except (MissingExtra, ClientError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
