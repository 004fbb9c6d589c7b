"""Settings for a server whose /slow lasts until a file called `go` is in its data folder."""

from tests.server_settings import *  # noqa: F403
from tests.server_settings import DATA_DIR, MIDDLEWARE
from tests.support.server import eventually

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.hold"]


def hold(get_response):
    def middleware(request):
        if request.path == "/slow":
            (DATA_DIR / "held").touch()
            eventually((DATA_DIR / "go").exists, 60)
        return get_response(request)

    return middleware
