"""The sockets of a tournament's page, its projector and Manage."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.template.loader import render_to_string

from lobby.tournaments.display import Page
from lobby.tournaments.overview import TOURNAMENTS, Overview, load, require_code
from lobby.tournaments.projector import ACTIVITY
from lobby.tournaments.views.access import Access
from lobby.tournaments.views.pages import live_context
from matches.consumers import PushingSocket
from matches.identity.hidden_names import HiddenNames
from matches.live import hub
from matches.runtime import database

BEAT_SECONDS = 2
# Each push goes to every entrant, so a larger room waits longer for news other than a round's.
REST_PER_ENTRANT_SECONDS = 0.012
GAP_SECONDS = 0.005

_rendering = asyncio.Lock()


class TournamentSocket(PushingSocket):
    async def push_every_change(self, site_url: str) -> None:
        code = require_code(self.scope["url_route"]["kwargs"]["code"])
        access, sent = await self._access(), dict[str, int]()
        hidden = await database.read(HiddenNames.of, access.identity)
        with hub.follow_in(TOURNAMENTS, code) as feed:
            overview, table = await feed.current(), None
            while True:
                page = access.page(overview, hidden)
                is_leaving = page.your_table not in (None, table)
                context = live_context(page, site_url) | {"is_leaving": is_leaving}
                table, context["regions_sent"] = page.your_table, sent
                # One at a time, so that other tables' bids get in between a large room's pushes.
                async with nullcontext() if is_leaving else _rendering:
                    await self.send(render_to_string("tournaments/page.html#regions", context))
                    await asyncio.sleep(0 if is_leaving else GAP_SECONDS)
                rest = REST_PER_ENTRANT_SECONDS * len(overview.entrants)
                await feed.until(overview, partial(_has_new_tables, overview), rest)
                overview = await self.beat_until(partial(feed.after, overview), BEAT_SECONDS)
                # A round whose matches are still being made is not worth a push of its own.
                overview = await feed.until(overview, _is_seated, BEAT_SECONDS)
                if code in access.controlled:
                    access = await self._access()

    async def _access(self) -> Access:
        return await database.read(Access.of_cookies, self.scope["cookies"])


def _is_seated(overview: Overview) -> bool:
    return overview.seated_round == overview.tournament.round


def _has_new_tables(shown: Overview, now: Overview) -> bool:
    return now.seated_round > shown.seated_round


class FloorSocket(PushingSocket):
    """For a page that shows whom every table waits for, and so changes with any bid."""

    def __init__(self, template: str, context: Callable[[Page, str], dict[str, Any]]) -> None:
        super().__init__()
        self._template, self._context = template, context

    async def push_every_change(self, site_url: str) -> None:
        code = require_code(self.scope["url_route"]["kwargs"]["code"])
        sent: dict[str, int] = {}
        reader = await database.read(Access.of_cookies, self.scope["cookies"])
        hidden = await database.read(HiddenNames.of, reader.identity)

        def look() -> tuple[str, timedelta | None]:
            page = Access.of_cookies(self.scope["cookies"]).page(load(code), hidden)
            context = self._context(page, site_url) | {"regions_sent": sent}
            return render_to_string(self._template, context), context.get("changes_in")

        with hub.follow_in(ACTIVITY, code) as feed:
            shown = await feed.current()
            while True:
                html, changes_in = await database.read(look)
                await self.send(html)
                with suppress(TimeoutError):
                    async with asyncio.timeout(changes_in.total_seconds() if changes_in else None):
                        shown = await self.beat_until(partial(feed.after, shown), BEAT_SECONDS)
