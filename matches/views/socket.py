"""The table's socket."""

from functools import partial

from channels.generic.websocket import AsyncWebsocketConsumer

from matches.display import fragments
from matches.identity.players import Identity
from matches.live import audience, hub
from matches.records.snapshot import Snapshot, require_code
from matches.views.pushing import PushingSocket

# A player must learn of a dead socket well within a turn.
PLAYERS_BEAT_SECONDS = 2
SPECTATORS_BEAT_SECONDS = 10


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class TableSocket(PushingSocket):
    code: str
    is_spectator = False
    _audience_shown: int | None = None

    async def show_audience(self, size: int) -> None:
        if size != self._audience_shown:
            self._audience_shown = size
            await self.send(fragments.render_audience(size))

    async def push_every_change(self, site_url: str) -> None:
        self.code = require_code(self.scope["url_route"]["kwargs"]["code"])
        with hub.follow(self.code) as feed:
            audience.add(self)
            try:
                await self._push_feed(feed, fragments.Pushes(site_url, Identity()))
            finally:
                audience.discard(self)

    async def _push_feed(self, feed: hub.Feed[Snapshot], pushes: fragments.Pushes) -> None:
        snapshot, proved = await feed.current(), None
        while True:
            # A sign-in can end while a socket is open, so a seat is shown only on fresh proof.
            if proved is None or proved != _claim(snapshot, pushes):
                pushes.viewer = await self.identify()
                proved = _claim(snapshot, pushes)
            self.is_spectator = not proved
            await self.send(pushes.render(snapshot))
            seconds = SPECTATORS_BEAT_SECONDS if self.is_spectator else PLAYERS_BEAT_SECONDS
            snapshot = await self.beat_until(partial(feed.after, snapshot), seconds)


def _claim(snapshot: Snapshot, pushes: fragments.Pushes) -> tuple[object, ...]:
    seat = snapshot.seat_of(pushes.viewer.identity)
    return (seat.pk, seat.user_id, seat.revocations) if seat else ()
