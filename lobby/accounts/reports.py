"""The reports and blocks that an account or a guest has made, and undoing them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.forms import RowIdField, cleaned
from matches.identity.players import Identity
from matches.models import Block, PlayerReport
from matches.reporting import renew_live_pages
from matches.services import reports


class UndoForm(forms.Form):
    unblock = RowIdField(required=False)
    take_back = RowIdField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own(request: HttpRequest) -> HttpResponse:
    reader = Identity.of_request(request)
    if request.method == "POST":
        _undo(request, reader)
        return redirect("accounts:reports")
    made = PlayerReport.objects.filter(reader.lookup(), hides_name=True)
    context = {
        "blocks": Block.objects.filter(reader.lookup()).order_by("-pk"),
        "reports": made.select_related("match").order_by("-pk"),
    }
    return render(request, "lobby/accounts/reports.html", context)


def _undo(request: HttpRequest, reader: Identity) -> None:
    asked = cleaned(UndoForm(request.POST))
    if asked["unblock"]:
        reports.unblock(reader, asked["unblock"])
        messages.success(request, gettext("Unblocked."))
    if asked["take_back"]:
        reports.take_back(reader, asked["take_back"])
        renew_live_pages(request)
        messages.success(request, gettext("Your report is taken back."))
