from itertools import product

import pytest
from django.conf import settings
from django.utils import translation

from matches.codes import read_code
from matches.display import words
from matches.game import words as english
from matches.game.rules import find_taker
from matches.game.strategies import STRATEGIES
from matches.identity import names

each_language = pytest.mark.parametrize("language", dict(settings.LANGUAGES))


def every_kind_of_round():
    for stake, bids, is_last, you in product(
        (4, -2), product((1, 5, 9), repeat=4), (True, False), (0, None)
    ):
        resolved = {"stake": stake, "bids": bids, "taker": find_taker(stake, bids)}
        yield resolved, {"names": ["Ada", "Bo", "Cy", "Di"], "is_last": is_last, "you": you}


def test_a_page_in_english_explains_a_round_as_the_kit_does():
    for resolved, how in every_kind_of_round():
        assert words.explain_round(resolved, **how) == english.explain_round(resolved, **how)


@each_language
def test_every_round_is_explained_with_its_stake_and_its_taker(language):
    with translation.override(language):
        for resolved, how in every_kind_of_round():
            sentence, taker = words.explain_round(resolved, **how), resolved["taker"]

            assert words.signed(resolved["stake"]) in sentence
            assert taker in (None, how["you"]) or how["names"][taker] in sentence


def test_signs_and_names_are_isolated_only_where_they_run_against_the_page():
    assert (words.signed(4), words.isolated("Ada")) == ("+4", "Ada")
    assert words.isolated("ليلى") == "\u2068ليلى\u2069"
    with translation.override("ar"):
        assert (words.signed(4), words.numeral(-3)) == ("\u2066+4\u2069", "\u2066−3\u2069")
        assert words.isolated("Ada") == "\u2068Ada\u2069"


@pytest.mark.parametrize(
    ("language", "written"),
    [("en-gb", "−1.5"), ("es", "−1,5"), ("zh-hans", "−1.5"), ("ar", "\u2066−1.5\u2069")],
)
def test_decimals_follow_the_language(language, written):
    with translation.override(language):
        assert words.decimal(-1.5) == written
        assert "−" not in words.decimal(-0.01)


@each_language
def test_there_are_a_hundred_made_up_names_before_one_needs_a_number(language):
    given = []
    with translation.override(language):
        for _ in range(100):
            given.append(names.unused_made_up_name(given))

    assert all(name == names.clean_name(name) and not name[-1].isdigit() for name in given)


def test_every_name_that_the_site_gives_can_be_translated():
    assert set(words.STAND_INS) == {names.FORGOTTEN_NAME, names.REMOVED_NAME, names.HIDDEN_NAME}
    with translation.override("es"):
        assert words.player_name("Owl 2", "bot") == "Búho 2"
    with translation.override("zh-hans"):
        assert all(words.player_name(s.bot_name, "bot") != s.bot_name for s in STRATEGIES.values())


@pytest.mark.parametrize("typed", ["k٧mq٤", "K۷MQ۴", "Ｋ７ＭＱ４", "\u200fK7 MQ4"])  # noqa: RUF001
def test_a_code_is_read_in_any_digits(typed):
    assert read_code(typed) == "K7MQ4"


def test_a_bound_stays_before_its_percentage_from_right_to_left():
    with translation.override("ar"):
        assert words.percentage("<1") == "\u2066<1%\u2069"
