import pytest
from django.db import transaction

from matches.runtime.database import borrowed_connection


@pytest.mark.django_db(transaction=True)
def test_work_that_leaves_autocommit_off_does_not_silence_later_commits():
    heard = []
    with borrowed_connection():
        transaction.set_autocommit(False)

    with borrowed_connection(), transaction.atomic():
        transaction.on_commit(lambda: heard.append("committed"))

    assert heard == ["committed"]
