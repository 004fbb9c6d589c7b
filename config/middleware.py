from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    """No inline script or style, and nothing from another origin."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response


class LanguageMiddleware(LocaleMiddleware):
    """The visitor's choice, and then the browser's, with two exceptions."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith(("/admin/", "/api/")):
            # They have no translations of their own, and would be a mixture.
            translation.activate(settings.LANGUAGE_CODE)
        elif (named := request.GET.get("language", "")) in dict(settings.LANGUAGES):
            # A poll must match its open page, and Bidder's service worker sends no cookies.
            translation.activate(named)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django names only Accept-Language, but the visitor's choice is in a cookie.
        if "immutable" not in response.get("Cache-Control", ""):
            patch_vary_headers(response, ["Cookie"])
        return super().process_response(request, response)
