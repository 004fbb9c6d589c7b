"""The page for reporting or blocking somebody. Tables, tournaments and profiles each have it."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.htmx import View
from matches.identity.players import Identity
from matches.identity.subjects import Subject
from matches.models import Block
from matches.refusals import BadRequest, Refusal
from matches.runtime import limits
from matches.services import reports

# Each person has a limit of their own. This is for whoever keeps becoming a new guest.
REPORTS_AND_BLOCKS = limits.Rate(
    "reports-and-blocks", 240, 3_600, gettext_lazy("Too many reports and blocks from your address.")
)


class Company(NamedTuple):
    """Those whom a page shows, each by a key that stays theirs."""

    subjects: Mapping[str, Subject]
    url: str


class Row(NamedTuple):
    key: str
    subject: Subject
    is_blocked: bool


def reporting_page(find: Callable[..., Company]) -> View:
    """Makes the view, of a function that takes a view's arguments."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @never_cache
    @wraps(find)
    def view(request: HttpRequest, **where: Any) -> HttpResponse:
        company, reader = find(request, **where), Identity.of_request(request)
        others = {
            key: each
            for key, each in company.subjects.items()
            if each.identity.columns() and not each.is_one_of(reader)
        }
        if request.method == "POST":
            try:
                messages.success(request, _act(request, reader, others))
            except Refusal as refusal:
                messages.error(request, refusal.message)
            return redirect(request.get_full_path())
        back = request.GET.get("next")
        context = {
            "rows": _rows(reader, others),
            "back_url": back if url_has_allowed_host_and_scheme(back, None) else company.url,
        }
        return render(request, "matches/report.html", context)

    return view


def _act(request: HttpRequest, reader: Identity, others: Mapping[str, Subject]) -> str:
    subject = others.get(request.POST.get("report") or request.POST.get("block", ""))
    if subject is None:
        raise BadRequest(gettext("That player is no longer here."))
    limits.spend(REPORTS_AND_BLOCKS, request.META["REMOTE_ADDR"])
    if not request.POST.get("report"):
        reports.block(reader, subject)
        return gettext("Blocked. They will not be told.")
    reports.report(reader, subject)
    renew_live_pages(request)
    return gettext("Reported. The name is hidden from you, and they will not be told.")


def renew_live_pages(request: HttpRequest) -> None:
    """A socket reads the hidden names once. A new token is its page's cue to open another."""
    rotate_token(request)


def _rows(reader: Identity, others: Mapping[str, Subject]) -> list[Row]:
    blocks = list(Block.objects.filter(reader.lookup()))

    def is_blocked(subject: Subject) -> bool:
        return any(subject.columns().items() <= vars(block).items() for block in blocks)

    return [Row(key, each, is_blocked(each)) for key, each in others.items()]
