import pytest

from matches.game.rules import find_taker
from matches.game.words import explain_round, instruction


@pytest.mark.parametrize(
    ("stake", "bids", "is_last", "sentence"),
    [
        (4, [9, 2], False, "Ada takes +4 with 9, the highest bid."),
        (-2, [9, 2], False, "Bo takes −2 with 2, the lowest bid."),
        (8, [11, 11, 2], False, "The 11s cancel, so Cy takes +8 with 2, the only bid left."),
        (-3, [1, 1, 9, 10], False, "The 1s cancel, so Cy takes −3 with 9, the lowest bid left."),
        (7, [10, 8, 8], False, "Ada takes +7 with 10, the highest bid; the 8s cancel."),
        (-1, [8, 2, 8, 9], False, "Bo takes −1 with 2, the lowest bid; the 8s cancel."),
        (5, [7, 7, 3, 3], False, "The 7s and 3s cancel, so +5 stays in the pot."),
        (5, [7, 7], True, "The 7s cancel, so +5 goes to nobody."),
    ],
)
def test_a_round_is_explained_in_one_sentence(stake, bids, is_last, sentence):
    resolved = {"stake": stake, "bids": bids, "taker": find_taker(stake, bids)}

    assert explain_round(resolved, ["Ada", "Bo", "Cy", "Di"], is_last=is_last) == sentence


def test_the_viewer_is_addressed_as_you():
    resolved = {"stake": 4, "bids": [9, 2], "taker": 0}

    assert explain_round(resolved, ["Ada", "Bo"], is_last=False, you=0).startswith("You take +4")
    assert explain_round(resolved, ["Ada", "Bo"], is_last=False, you=1).startswith("Ada takes +4")


def test_the_instruction_follows_the_sign_of_the_stake():
    assert instruction(0) == "Highest unique bid takes 0"
    assert instruction(-1) == "Lowest unique bid takes −1"
