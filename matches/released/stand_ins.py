"""Released helpers that nothing here uses any more, each in terms of what replaced it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from channels.auth import AuthMiddlewareStack
from django.db import transaction
from django.http import HttpRequest

from matches.admin.actions import TableAction, run_on_tables
from matches.records.snapshot import Snapshot, require_code
from matches.runtime import database, server
from matches.services.change import Change, change_match, load_locked
from matches.workers import sweeper


@contextmanager
def changing(typed_code: str) -> Iterator[Change]:
    database.insert_held_rows()
    with transaction.atomic():
        change = Change(load_locked(require_code(typed_code)))
        yield change
        change.save()


def try_on_recent(typed_code: str, alter: Callable[[Change], None]) -> Snapshot | None:
    return change_match(typed_code, alter)


def carry_out(
    request: HttpRequest, deed: TableAction, codes: Iterable[str], **arguments: Any
) -> None:
    run_on_tables(request, deed, codes, **arguments)


def run(address: str, port: int, on_ready: Callable[[], None]) -> None:
    server.serve(address, port, on_ready, sweeper.run)


def with_cookies_and_user(application: Any) -> Any:
    return AuthMiddlewareStack(application)
