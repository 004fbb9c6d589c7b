import pytest

from matches.codes import new_code, read_code
from matches.identity.names import clean_name, distinct_name


@pytest.mark.parametrize(
    "typed",
    [
        " k7mq4 ",
        "K7M-Q4",
        "\uff2b\uff17\uff2d\uff31\uff14",
        "k7mq4\u200b",
        "http://lantern.test:8895/m/K7MQ4",
        "Join me! https://lantern.test/m/k7mq4/?from=chat#top",
    ],
)
def test_a_code_is_read_however_it_was_typed_or_pasted(typed):
    assert read_code(typed) == "K7MQ4"


@pytest.mark.parametrize("typed", ["", "K7MQ", "K7MQ44", "K7MO4", "https://lantern.test/m/"])
def test_what_is_not_a_code_reads_as_none(typed):
    assert read_code(typed) is None


def test_new_codes_have_no_look_alikes():
    assert set("".join(new_code() for _ in range(200))).isdisjoint("0O1IL")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t King\n", "Ada King"),
        ("Zoe\u0308", "Zoë"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("\u202eSam\x00\ud800", "Sam"),
        ("\u200b \u200b", ""),
        ("\x1b[1;32m Sam [1m]\x1b[0m", "Sam [1m]"),
    ],
    ids=ascii,
)
def test_a_name_loses_only_what_would_garble_a_page(typed, kept):
    assert clean_name(typed) == kept


def test_a_taken_name_is_numbered_within_the_length_limit():
    assert distinct_name("Sam", ["SAM", "Sam\u200b 2"]) == "Sam 3"
    assert distinct_name("x" * 40, ["x" * 40]) == "x" * 38 + " 2"


@pytest.mark.parametrize("unseen", "\u3164\uffa0\u2800\u180b\u034f\U000e0100\u2065", ids=ascii)
def test_whatever_is_invisible_makes_no_name_and_no_difference(unseen):
    assert clean_name(unseen) == ""
    assert distinct_name(f"Sam{unseen}", ["Sam"]).endswith(" 2")
