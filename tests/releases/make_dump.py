"""Writes a release's sample database: `python -m tests.releases.make_dump 1.2.0`.

Run it once, when a release changes the schema. An existing dump is never rewritten.
"""

import json
import os
import sys
import tempfile
from datetime import date
from pathlib import Path

import django


def fill():
    """One of everything that users store. Returns what a later release must still show them."""
    from lobby.tournaments import overview
    from lobby.tournaments.schemas import state_of
    from lobby.tournaments.services import entries, organising, rounds
    from lobby.workshop import hosting, versions
    from matches import services
    from matches.identity.players import Identity
    from matches.identity.seat_requests import SeatRequest
    from matches.identity.subjects import Subject
    from matches.records.snapshot import load
    from matches.services import reports
    from matches.workers import jobs
    from replay.puzzles.picks import save_pick
    from replay.review.analyses import ask_for
    from tests.bidder.support import saved_sale
    from tests.support.accounts import PASSWORD, agent_of, played, player
    from tests.support.tables import account, guest, play_out, table

    zoe = player("Zoë")
    agent = agent_of(player("李明"), "Abacus")
    saved_sale(zoe)
    finished, playing = played(zoe, agent), played(zoe, agent, rounds=4)
    services.place_bid(playing, Identity(user_id=zoe.pk), 5, load(playing).game.hands[0][0])
    abandoned = played(guest("Sam"), guest("Sam"), guest("<b>x</b>"), rounds=2)
    services.abandon(abandoned)
    unregistered = SeatRequest(Identity(), "agent", "curl", token_proof="sample")
    with_token = table(unregistered, guest())
    tournament = organising.create(account(zoe), "Friday", organising.Options())
    pair = account(zoe), guest("Sam")
    for each in pair:
        entries.join(tournament.code, each)
    rounds.start_round(tournament.code, 1)
    play_out(overview.load(tournament.code).tables[0].code, *pair)
    as_zoe, source = Identity(user_id=zoe.pk), "def choose(state): return max(state['you']['hand'])"
    versions.save(as_zoe, "a tab", 1, source)
    hosting.host(agent_of(zoe, "Highest"), source)
    zoe.agents.update(ladder_matches_left=0)  # or it would add matches while the test counts them
    save_pick(as_zoe, date(2026, 12, 1), 1, 5, is_right=False)
    pest = Subject.of_seat(load(abandoned).seats[2])
    reports.report(as_zoe, pest)
    reports.block(as_zoe, pest)
    ask_for(finished)
    jobs.run_all()
    return {
        "password": PASSWORD,
        "tokens": {playing: agent.issue_key(), with_token: unregistered.token(with_token)},
        "logs": [load(code).log() for code in (finished, abandoned)],
        "tournaments": [state_of(overview.load(tournament.code))],
        "pages": {
            "/bots/": "max(state",
            "/agents/Highest/": "<b>online</b>",
            "/accounts/reports/": "Take back",
        },
        "matches": 5,
        "rating": zoe.rating.points,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=scratch)
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        call_command("migrate", verbosity=0)
        facts = fill()
        with Path(__file__).with_name(f"{sys.argv[1]}.sql").open("x", encoding="utf-8") as dump:
            dump.writelines(f"{line}\n" for line in connection.connection.iterdump())
        Path(dump.name).with_suffix(".json").write_text(json.dumps(facts) + "\n")
