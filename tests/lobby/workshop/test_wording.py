import pytest
from django.utils import translation
from django.utils.html import strip_tags

from bots.hosting import interpreter
from bots.hosting.mistakes import Mistake
from lobby.workshop import wording
from matches.game.playback import view_of
from matches.game.rules import PRIZES, Game
from tests.support.sources import doing


@pytest.mark.parametrize(
    "source",
    [
        "chose = 1",
        "def choose(): pass",
        doing("return 12"),
        doing("return None"),
        doing("while True: pass"),
        doing("print('x' * 200_000)"),
        doing("return [0] * 10**8"),
        doing("global kept", "kept = 'x' * 600_000", "return 1"),
    ],
)
def test_each_error_that_is_not_pythons_has_a_sentence_to_translate(source):
    state = view_of(Game.deal(2, PRIZES), 0)
    mistake = interpreter.check(source) or interpreter.move(source, b"", state).mistake

    assert wording.own_error(mistake)


def test_pythons_own_error_is_left_alone():
    assert wording.own_error(Mistake("ValueError: It took more than 1 s.")) is None


def test_an_answer_is_shown_as_it_was_given():
    shown = wording.own_error(Mistake("choose returned '<b>`%s`', which is no card."))

    assert "<code>&#x27;&lt;b&gt;`%s`&#x27;</code>" in shown


def test_advice_has_code_for_a_page_and_plain_text_for_the_api():
    mistake = Mistake("ModuleNotFoundError: No module named 'heapq'")

    assert "<code>heapq</code>" in wording.advice(mistake)
    assert strip_tags(wording.advice(mistake)) == mistake.advice


def test_a_stored_stake_keeps_its_sign_beside_its_digits():
    with translation.override("ar"):
        assert "\u2066−4\u2069" in wording.stake_label(-4)
