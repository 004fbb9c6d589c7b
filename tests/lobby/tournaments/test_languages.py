import pytest
from django.utils import translation

from lobby.tournaments import overview
from lobby.tournaments.display import points_label
from lobby.tournaments.forms import NewTournamentForm

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["\N{ARABIC-INDIC DIGIT THREE}", "\N{FULLWIDTH DIGIT THREE}"])
def test_the_rounds_may_be_typed_in_any_digits(typed):
    form = NewTournamentForm({"rounds": typed})
    form.is_valid()
    assert form.cleaned_data["rounds"] == 3
    assert 'type="text"' in str(form["rounds"])


def test_a_shared_overview_keeps_no_readers_words(tournament, monkeypatch):
    monkeypatch.setattr(overview, "gettext", lambda message: translation.get_language())
    for language in ("fr", "es"):
        with translation.override(language):
            assert overview.load(tournament.code).hold_up == language


def test_a_fraction_stays_with_its_whole_number_from_right_to_left():
    with translation.override("ar"):
        assert points_label(18) == "\N{LEFT-TO-RIGHT ISOLATE}1½\N{POP DIRECTIONAL ISOLATE}"
