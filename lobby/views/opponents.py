"""Playing whoever is here: an online agent, or another person."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from lobby import meeting, online
from matches import services
from matches.identity import credentials, visitors
from matches.identity.challengers import spend_challenge
from matches.identity.players import Identity
from matches.refusals import Refusal
from matches.views.htmx import HtmxRequest

AGENTS_OFFERED = 3


@require_POST
def challenge(request: HttpRequest) -> HttpResponse:
    player, name = visitors.seat_request(request), request.POST.get("agent", "")
    try:
        spend_challenge(player.caller, request.META["REMOTE_ADDR"], name)
        return redirect(services.challenge(player, name).match)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby:home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play_a_person(request: HtmxRequest) -> HttpResponse:
    """The waiting page posts here for as long as it is open."""
    if request.method != "POST":
        free = [each for each in online.agents() if not each.is_busy]
        context = {"agents": free[:AGENTS_OFFERED], "request_key": credentials.new_secret()}
        return render(request, "lobby/seeking.html", context)
    is_renewal = "renewal" in request.POST
    code = meeting.seek(visitors.seat_request(request), is_renewal=is_renewal)
    url = reverse("matches:table", args=[code]) if code else request.path
    if not request.htmx:
        return redirect(url)
    return HttpResponseClientRedirect(url) if code else HttpResponse(status=204)


@require_POST
def stop_seeking(request: HttpRequest) -> HttpResponse:
    meeting.stop_seeking(Identity.of_request(request))
    return redirect("lobby:home")
