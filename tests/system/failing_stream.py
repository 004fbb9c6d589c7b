"""Settings, and URLs, for a site whose one page fails halfway."""

from django.http import StreamingHttpResponse
from django.urls import path

from tests.server_settings import *  # noqa: F403

ROOT_URLCONF = __name__

urlpatterns = [path("", lambda request: StreamingHttpResponse(str(1 / n) for n in (1, 0)))]
