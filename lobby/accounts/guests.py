"""Starting afresh, for a guest who hands a shared tablet to the next person."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.identity import cookies
from matches.identity.browsers import forget_browser
from matches.identity.hooks import account_hooks
from matches.identity.players import Identity

IS_DONE = "has_started_afresh"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start_afresh(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        messages.info(request, gettext("Sign out to leave this browser to somebody else."))
        return redirect("accounts:overview")
    if request.method != "POST":
        # Only the page that follows the form empties the browser's storage, so no link can.
        page = "afresh_done" if request.session.pop(IS_DONE, False) else "afresh"
        return render(request, f"lobby/accounts/{page}.html")
    guest = Identity.of_request(request)
    for hook in account_hooks():
        hook.send_away(guest)
        hook.forget_guest(guest)
    request.session.flush()
    request.session[IS_DONE] = True
    rotate_token(request)
    response = redirect("accounts:start_afresh")
    cookies.forget_all(request.COOKIES, response)
    return forget_browser(response, guest)
