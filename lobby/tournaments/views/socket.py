"""The sockets of a tournament's page and of its projector."""

import asyncio
from contextlib import nullcontext
from functools import partial

from django.template.loader import render_to_string

from lobby.tournaments.overview import TOURNAMENTS, Overview, load, require_code
from lobby.tournaments.views.pages import live_context, projector_context
from lobby.tournaments.views.visitors import page_for
from matches.live import hub
from matches.runtime import database
from matches.views.pushing import PushingSocket

BEAT_SECONDS = 2
# Each push goes to every entrant, so a larger room waits longer for news other than a round's.
REST_PER_ENTRANT_SECONDS = 0.012
PROJECTOR_SECONDS = 1

_rendering = asyncio.Lock()


class TournamentSocket(PushingSocket):
    async def push_every_change(self, site_url: str) -> None:
        code = require_code(self.scope["url_route"]["kwargs"]["code"])
        caller, sent = (await self.identify()).identity, dict[str, int]()
        with hub.follow_in(TOURNAMENTS, code) as feed:
            overview, table = await feed.current(), None
            while True:
                page = page_for(overview, caller, self.scope["cookies"])
                is_leaving = page.your_table not in (None, table)
                context = live_context(page, site_url) | {"is_leaving": is_leaving}
                table, context["regions_sent"] = page.your_table, sent
                # One at a time, so that other tables' bids get in between a large room's pushes.
                async with nullcontext() if is_leaving else _rendering:
                    await self.send(render_to_string("tournaments/regions.html", context))
                    await asyncio.sleep(0)
                rest = REST_PER_ENTRANT_SECONDS * len(overview.entrants)
                await feed.until(overview, partial(_has_new_tables, overview), rest)
                overview = await self.beat_until(partial(feed.after, overview), BEAT_SECONDS)
                # A round whose matches are still being made is not worth a push of its own.
                overview = await feed.until(overview, _is_seated, BEAT_SECONDS)


def _is_seated(overview: Overview) -> bool:
    return bool(overview.newest_match or not overview.tables)


def _has_new_tables(shown: Overview, now: Overview) -> bool:
    return now.newest_match not in (None, shown.newest_match)


class ProjectorSocket(PushingSocket):
    """It shows every table's every bid being waited for, so it looks afresh each second."""

    async def push_every_change(self, site_url: str) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        caller, sent = (await self.identify()).identity, dict[str, int]()

        def look() -> str:
            page = page_for(load(code), caller, self.scope["cookies"])
            context = projector_context(page, site_url) | {"regions_sent": sent}
            return render_to_string("tournaments/projector_regions.html", context)

        while True:
            await self.send(await database.read(look))
            await asyncio.sleep(PROJECTOR_SECONDS)
