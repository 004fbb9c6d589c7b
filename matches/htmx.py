"""What the live pages share: how their forms are answered, and their reload after an upgrade."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from matches.refusals import Refusal

T = TypeVar("T")
View = Callable[..., HttpResponse]


class HtmxRequest(HttpRequest):
    """The type of a request whose view reads `request.htmx`, which the middleware adds."""

    htmx: HtmxDetails


def reload_old_pages(view: View) -> View:
    """A poll names its page's static folder. Old scripts would not fit new HTML."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        if request.GET.get("static") != settings.STATIC_URL:
            response["HX-Refresh"] = "true"
        return response

    return answer


@dataclass(frozen=True)
class LivePage(Generic[T]):
    """How a live page's forms are answered: in place for htmx, and otherwise by a redirect."""

    find: Callable[[HttpRequest, str], T]
    """What the page is about, from its code."""
    show: Callable[[HttpRequest, T, str], HttpResponse]
    """The answer for htmx, with a refusal if there is one."""
    url: Callable[[HttpRequest, T], str]

    def action(self, act: Callable[[HtmxRequest, T], HttpResponse | None]) -> View:
        """Makes a view of a function that may refuse, and that need not answer."""

        @require_POST
        @wraps(act)
        def view(request: HtmxRequest, code: str) -> HttpResponse:
            subject = self.find(request, code)
            try:
                return act(request, subject) or self.answer(request, subject)
            except Refusal as refusal:
                return self.answer(request, subject, refusal.message)

        return view

    def answer(self, request: HtmxRequest, subject: T, refusal: str = "") -> HttpResponse:
        if request.htmx:
            return self.show(request, subject, refusal)
        url = self.url(request, subject)
        if refusal:
            messages.error(request, refusal)
        return redirect(url)


def go_to(request: HtmxRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def expect_version(version: int) -> HttpResponse:
    """The change is on its way by push. The page asks for it if this version does not come."""
    return HttpResponse(status=204, headers={"Table-Version": version})
