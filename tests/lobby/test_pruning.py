from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from lobby.accounts import lifecycle
from lobby.management.commands import prune_matches
from lobby.ratings.rebuild import rebuild
from matches import services
from matches.models import Event, Match, Move
from tests.support.accounts import agent_of, played, player
from tests.support.tables import guest

pytestmark = pytest.mark.django_db


def prune(*flags):
    printed = StringIO()
    call_command("prune_matches", "--older-than", "30", *flags, stdout=printed)
    return printed.getvalue().strip()


def ended(*owners):
    code = played(*owners, rounds=0)
    services.abandon(code)
    return code


def codes():
    return set(Match.objects.values_list("code", flat=True))


def test_only_old_matches_that_nobody_needs_are_removed(ada, time_machine, monkeypatch):
    monkeypatch.setattr(prune_matches, "MATCHES_PER_BATCH", 1)
    signing_in, gone = guest(), player("Gone")
    unneeded = {played(guest(), guest()), ended(guest(), guest())}
    needed = {
        "an account's": ended(ada, guest()),
        "an agent's": ended(agent_of(ada, "Robot"), guest()),
        "rated": played(gone, bots=["house"]),
        "a tournament's": ended(guest(), guest()),
        "on its way to an account": ended(signing_in, guest()),
        "in play": played(guest(), guest(), rounds=1),
    }
    lifecycle.delete_account(gone)
    Match.objects.filter(code=needed["a tournament's"]).update(parent_url="/t/T4HK9")
    lifecycle.join.enqueue(signing_in.identity.guest_digest, user_id=ada.pk)
    time_machine.move_to(Match.objects.latest("pk").created_at + timedelta(days=31))
    needed["recent"] = ended(guest(), guest())

    assert prune("--dry-run") == "Matches that would be removed: 2. To be kept: 7."
    assert codes() == unneeded | {*needed.values()}
    assert prune() == "Matches removed: 2. Kept: 7."

    assert codes() == {*needed.values()}
    assert Move.objects.count() == 22 + 2
    assert Event.objects.values("match").distinct().count() == 7
    assert rebuild() == (1, 0, 0)
    call_command("check_matches", stdout=StringIO())


def test_no_link_is_left_to_a_code_that_a_stranger_may_get(ada, client, time_machine):
    before, kept, after = ended(guest(), guest()), ended(ada, guest()), ended(guest(), guest())
    Match.objects.filter(code=kept).update(follows=before, rematch_code=after)
    time_machine.move_to(Match.objects.latest("pk").created_at + timedelta(days=31))

    prune()

    assert Match.objects.values_list("code", "follows", "rematch_code").get() == (kept, "", "")
    assert [client.get(f"/m/{code}").status_code for code in (kept, after)] == [200, 404]


@pytest.mark.parametrize("flags", [[], ["--older-than=0"], ["--older-than=9999999999"]])
def test_it_removes_nothing_without_a_sensible_age(flags):
    with pytest.raises(CommandError, match="--older-than"):
        call_command("prune_matches", *flags)
