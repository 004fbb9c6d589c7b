"""Where the modules and names of earlier releases are now. The project uses only the new paths.

An old module path imports as the very module that replaced it. A module that has lost a name, to a
move or to a plainer word, still answers to it.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

STAND_INS = "matches.released.stand_ins"
POSITIONS = "matches.game.solution.positions"

MOVED = {
    # Modules
    "config.sockets": "config.asgi",
    "lobby.forms.tables": "lobby.forms.home",
    "lobby.views.tables": "lobby.views.home",
    "matches.actions": "matches.views.actions",
    "matches.addresses": "matches.runtime.addresses",
    "matches.admin.deeds": "matches.admin.actions",
    "matches.admin.finding": "matches.admin.search",
    "matches.admin.sheet": "matches.admin.detail",
    "matches.admin.tables": "matches.admin.match_admin",
    "matches.api.identity": "matches.api.callers",
    "matches.audit": "matches.records.audit",
    "matches.callers": "matches.identity.players",
    "matches.clock": "matches.records.clock",
    "matches.consumers": "matches.views.socket",
    "matches.credentials": "matches.identity.credentials",
    "matches.database": "matches.runtime.database",
    "matches.display.table": "matches.display.live_table",
    "matches.game.strategies.master.hands": "matches.game.arrays",
    "matches.game.strategies.master.matrix": "matches.game.solution.matrix",
    "matches.game.view": "matches.game.secrecy",
    "matches.house": "matches.workers.house",
    "matches.htmx": "matches.views.htmx",
    "matches.journal": "matches.workers.journal",
    "matches.limits": "matches.runtime.limits",
    "matches.middleware": "matches.views.middleware",
    "matches.names": "matches.identity.names",
    "matches.processes": "matches.runtime.processes",
    "matches.registered_names": "matches.identity.registered_names",
    "matches.server": "matches.runtime.server",
    "matches.snapshot": "matches.records.snapshot",
    "matches.sweeper": "matches.workers.sweeper",
    "matches.templatetags.table": "matches.templatetags.pieces",
    "matches.visitors": "matches.identity.visitors",
    # Names, each under the module that now has its old module's place
    "bots.client:Sitter": "bots.shapes:Sitter",
    "bots.connection:Setback": "bots.connection:TemporaryFailure",
    "config.asgi:with_cookies_and_user": f"{STAND_INS}:with_cookies_and_user",
    "config.middleware:DatabaseOutageMiddleware": "django.utils.deprecation:MiddlewareMixin",
    "lobby.forms.home:RepeatableForm": "lobby.forms.fields:RepeatableForm",
    "lobby.forms.home:TURN_CLOCKS_MS": "lobby.forms.fields:TURN_CLOCKS_MS",
    "lobby.forms.home:turn_clock_choices": "lobby.forms.fields:turn_clock_choices",
    "lobby.history.exports:NOT_TAKEN_FOR_TEXT": "matches.runtime.spreadsheets:NOT_TAKEN_FOR_TEXT",
    "lobby.history.exports:json_file": "lobby.downloads:json_file",
    "lobby.rates:PASSWORD_CHECKS_AN_ACCOUNT": "lobby.rates:PASSWORD_CHECKS_PER_ACCOUNT",
    "lobby.rates:RESETS_A_MAILBOX": "lobby.rates:RESETS_PER_MAILBOX",
    "matches.admin.actions:Deed": "matches.admin.actions:TableAction",
    "matches.admin.actions:RoundHasPassed": "matches.refusals:RoundHasPassed",
    "matches.admin.actions:carry_out": f"{STAND_INS}:carry_out",
    "matches.admin.detail:sheet_of": "matches.admin.detail:detail_context",
    "matches.api.callers:entrant_of": "matches.api.callers:seat_request",
    "matches.api.routes:LONGEST_LIST": "matches.api.schemas:LONGEST_LIST",
    "matches.api.routes:LONGEST_WAIT": "matches.api.waiting:LONGEST_WAIT",
    "matches.display.live_table:TableDisplay": "matches.display.live_table:LiveTable",
    "matches.game.simulation:hint_for": "matches.game.faults:hint_for",
    "matches.game.strategies.master.endings:takers": "matches.game.arrays:takers",
    "matches.game.strategies.master.positions:KEY_SHAPE": f"{POSITIONS}:KEY_SHAPE",
    "matches.game.strategies.master.positions:PRIZE": f"{POSITIONS}:PRIZE",
    "matches.game.strategies.master.positions:WIDEST_LEAD": f"{POSITIONS}:WIDEST_LEAD",
    "matches.game.strategies.master.positions:prize_mask": f"{POSITIONS}:prize_mask",
    "matches.identity.players:Caller": "matches.identity.players:Identity",
    "matches.identity.players:Entrant": "matches.identity.seat_requests:SeatRequest",
    "matches.identity.registered_names:BLANKS": "matches.identity.names:INVISIBLE",
    "matches.identity.visitors:entrant_of": "matches.identity.visitors:seat_request",
    "matches.live.hub:CODES_A_QUERY": "matches.live.hub:CODES_PER_QUERY",
    "matches.runtime.database:writes_without_reading": "matches.runtime.database:writes",
    "matches.runtime.limits:WAITERS_AN_ADDRESS": "matches.runtime.limits:MOST_WAITING_PER_ADDRESS",
    "matches.runtime.limits:WAITERS_IN_ALL": "matches.runtime.limits:MOST_WAITING",
    "matches.runtime.server:run": f"{STAND_INS}:run",
    "matches.services.change:changing": f"{STAND_INS}:changing",
    "matches.services.change:try_on_recent": f"{STAND_INS}:try_on_recent",
    "matches.services.seating:CREATE_ATTEMPTS": "matches.services.opening:CREATE_ATTEMPTS",
    "matches.services.seating:TableOptions": "matches.services.opening:TableOptions",
    "matches.services.seating:create_table": "matches.services.opening:create_table",
    "matches.services.seating:rematch": "matches.services.rematches:rematch",
    "matches.signals:match_finished": "matches.released.signals:match_finished",
    "matches.views.middleware:COOKIE_LIFE": "matches.identity.cookies:COOKIE_LIFE",
    "matches.views.middleware:remember": "matches.identity.cookies:remember",
    "matches.views.socket:logger": "matches.views.pushing:logger",
    "matches.views:invite_qr": "matches.views.pages:invite_qr",
    "matches.views:regions": "matches.views.pages:regions",
    "matches.views:table": "matches.views.pages:table",
    "matches.views:table_context": "matches.views.pages:table_context",
    "replay.display.review:Aim": "replay.display.hindsight:Aim",
    "replay.display.review:DODGE": "replay.display.hindsight:DODGE",
    "replay.display.review:TAKE": "replay.display.hindsight:TAKE",
}


def old_names(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module that kept its path. The finder gives one to those that moved."""

    def find(name: str) -> Any:
        if path := MOVED.get(f"{module}:{name}"):
            return resolve_name(path)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


class OldPathFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's blank module will do, since `exec_module` replaces it."""

    def exec_module(self, blank: ModuleType) -> None:
        module = sys.modules[blank.__name__] = import_module(MOVED[blank.__name__])
        vars(module).setdefault("__getattr__", old_names(module.__name__))


sys.meta_path.append(OldPathFinder())
