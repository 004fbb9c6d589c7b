import json
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from bidder import history, middleware, offline, rules
from bidder.forms import SaleForm
from bidder.models import Sale, SaleQuerySet

SALES_PER_PAGE = 20
LARGEST_REPORT_BYTES = 2048
# Enough to name a sale whose answer was lost, even after a good many from other devices.
RECENT_KEYS = 50


def own_sales(request: HttpRequest) -> SaleQuerySet:
    return Sale.objects.filter(player=request.user.pk)


def account_of(request: HttpRequest) -> dict[str, Any] | None:
    """What the page's scripts are told of whoever is signed in."""
    middleware.note_account(request, request.user)
    if not request.user.is_authenticated:
        return None
    get_token(request)  # Sets the cookie that the scripts read.
    saved = own_sales(request)
    recent = saved.order_by("-pk").values_list("key", flat=True)[:RECENT_KEYS]
    return {
        "key": history.account_key(request.user),
        # Read before the records, so that they hold every sale that is named.
        "savedKeys": [key.hex for key in recent],
        "records": saved.records(),
        "expertRecords": saved.records(rules.EXPERT),
    }


def refusal(status: HTTPStatus, reason: str) -> JsonResponse:
    return JsonResponse({"error": reason}, status=status)


@require_safe
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    context = {**offline.page_context(), "account": account_of(request)}
    return render(request, "bidder/play.html", context)


@require_safe
@cache_control(no_cache=True)
def offline_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(offline.page())


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from here since a worker only sees pages under its own address."""
    script = (
        f"self.release = {json.dumps(offline.release())};\n"
        f"importScripts({json.dumps(static(offline.SERVICE_WORKER))});\n"
    )
    return HttpResponse(script, content_type="text/javascript")


@require_POST
def save(request: HttpRequest) -> JsonResponse:
    if len(request.POST.urlencode()) > LARGEST_REPORT_BYTES:
        reason = f"A sale takes {LARGEST_REPORT_BYTES} bytes at most."
        return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    if not request.user.is_authenticated:
        return refusal(HTTPStatus.FORBIDDEN, gettext("Sign in again to save this sale."))
    if request.POST.get("account") != history.account_key(request.user):
        return refusal(
            HTTPStatus.CONFLICT, gettext("Sign in to the account that played this sale.")
        )
    form = SaleForm(request.POST, instance=Sale(player=request.user))
    if not form.is_valid():
        return refusal(HTTPStatus.UNPROCESSABLE_ENTITY, form.faults())
    try:
        is_new = history.keep(form.save(commit=False))
    except history.TooManySales as limit:
        return refusal(HTTPStatus.TOO_MANY_REQUESTS, str(limit))
    status = HTTPStatus.CREATED if is_new else HTTPStatus.OK
    records = own_sales(request).records(form.instance.opponent)
    return JsonResponse({"records": records}, status=status)


@require_safe
@never_cache
@login_required
def sales(request: HttpRequest) -> HttpResponse:
    saved = own_sales(request)
    page = Paginator(saved, SALES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "opponents": saved.records_by_opponent()}
    return render(request, "bidder/sales.html", context)


@require_safe
@never_cache
@login_required
def sale(request: HttpRequest, key: UUID) -> HttpResponse:
    saved = get_object_or_404(own_sales(request), key=key)
    played = {
        "size": saved.size,
        "lots": saved.lots,
        "bids": saved.bids,
        "computerBids": saved.computer_bids,
    }
    if saved.opponent != rules.CLASSIC:
        played["opponent"] = saved.opponent
    context = {"sale": saved, "played": played, "account": account_of(request)}
    return render(request, "bidder/sale.html", context)


@require_safe
@never_cache
@login_required
def summary(request: HttpRequest) -> HttpResponse:
    """A fragment for the player's own profile."""
    context = {"opponents": own_sales(request).records_by_opponent()}
    return render(request, "bidder/summary.html", context)
