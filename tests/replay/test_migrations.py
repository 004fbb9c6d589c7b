from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from pytest_django.asserts import assertContains

from matches.models import Match
from tests.replay.support import blundered_match
from tests.support.accounts import browser_of, player

pytestmark = pytest.mark.django_db(transaction=True)

BEFORE = ("replay", "0004_shared_columns")


def test_stored_picks_keep_their_streak_and_stored_reviews_are_made_afresh():
    ada, code = player("Ada"), blundered_match()
    call_command("migrate", *BEFORE, verbosity=0)
    old = MigrationLoader(connection).project_state(BEFORE).apps
    match = Match.objects.get(code=code)
    old.get_model("replay", "Analysis").objects.create(match_id=match.pk, estimates={"grades": []})
    for ago in (1, 2, 3):
        for number in range(1, 6):
            day = timezone.localdate() - timedelta(ago)
            old.get_model("replay", "PuzzlePick").objects.create(
                user_id=ada.pk, day=day, number=number, card=1, is_right=True
            )

    call_command("migrate", "replay", verbosity=0)

    assertContains(browser_of(ada).get("/puzzles/"), "3-day streak")
    assertContains(browser_of(ada).get(f"/replay/{code}"), "Checking every bid")
