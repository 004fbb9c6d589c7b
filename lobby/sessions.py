"""Django's database sessions, saved in turn with the matches, which hear when one ends."""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest

from matches import services
from matches.identity import cookies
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

    def flush(self) -> None:
        user_id = self.get(SESSION_KEY)
        super().flush()
        if user_id:
            services.recheck_sign_ins(int(user_id))


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """A session under the untagged name is taken over, and another site's is left alone."""
        key = cookies.recall(request.COOKIES, cookies.SESSION_COOKIE)
        request.session = SessionStore(key or None)
        if key and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            request.session.modified = request.session.exists(key)


clear_expired = database.writes(SessionStore.clear_expired)
