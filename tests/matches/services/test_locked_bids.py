import pytest

from matches import services
from matches.records.snapshot import load
from matches.runtime.row_locks import RowLocked
from matches.services import play
from tests.support.tables import guest, table


@pytest.mark.django_db
def test_a_locked_match_does_not_keep_back_the_bids_that_came_with_its_own(monkeypatch):
    ada = guest()
    locked, free = table(ada, guest()), table(ada, guest())

    def place_bid(code, *bid):
        if code == locked:
            raise RowLocked
        return services.place_bid(code, *bid)

    monkeypatch.setattr(play, "place_bid", place_bid)

    with pytest.raises(RowLocked):
        services.place_bids(ada.identity, [(locked, 1, 4), (free, 1, 7)])

    assert load(free).game.sealed[0] == 7
