"""Django's database sessions, saved in turn with the matches."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from matches.runtime import database


class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        try:
            database.writes(super().save)(must_create)
        except UpdateError as error:
            # Django takes any failure for a session that was deleted, and answers 400 or 500.
            if isinstance(error.__context__, database.OUTAGES):
                raise error.__context__ from None
            raise


clear_expired = database.writes(SessionStore.clear_expired)
