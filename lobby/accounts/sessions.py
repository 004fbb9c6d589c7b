"""Django's database sessions, saved in turn with the matches, which hear when one ends."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest
from django.utils.translation import gettext

from matches import services
from matches.identity.players import Identity
from matches.runtime import database, shared_cache

EXPLAINED_SECONDS = 600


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


def explain_sign_out(request: HttpRequest, why: str) -> None:
    """This request ends the browser's session. If its answer is lost, the sign-in page says why.

    Mark `why` with `gettext_noop`: it is translated when it is shown.
    """
    shared_cache.put(_cache_key(request), why, EXPLAINED_SECONDS)


def why_signed_out(request: HttpRequest) -> str | None:
    why = None if request.user.is_authenticated else shared_cache.get(_cache_key(request))
    return gettext(why) if why else None


def _cache_key(request: HttpRequest) -> str:
    return f"signed-out:{Identity.of_request(request).guest_digest}"


clear_expired = database.writes(SessionStore.clear_expired)
