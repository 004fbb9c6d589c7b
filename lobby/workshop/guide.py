"""The way to work on one's own computer: commands to copy, and the sample to download."""

import json
import re
from importlib import resources

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from matches.runtime.addresses import site_url

FILE_NAME = "sample_bot.py"
SERVER_LINE = re.compile(r"^SERVER = .*$", re.MULTILINE)


def snippets(server: str) -> dict[str, str]:
    assistant = {"command": "lantern-mcp", "env": {"BASE": server}}
    return {
        "run": f"curl -O {server}{reverse('workshop:sample_bot')}\npython3 {FILE_NAME}",
        "join": f"python3 {FILE_NAME} --join CODE",
        "simulate": f"lantern-auction balance_sim {FILE_NAME}:choose house",
        "series": f"lantern-bot {FILE_NAME} --base {server} --against master --matches 20",
        "check": f"lantern-bot check {FILE_NAME} --out report.html",
        "online": f"AGENT_KEY=lak_... lantern-bot {FILE_NAME} --base {server} --online",
        "host": f"AGENT_KEY=lak_... lantern-bot mine.py --base {server} --host",
        "league": "lantern-auction league submissions.zip --with house --out results/",
        "mcp": json.dumps({"mcpServers": {"lantern-auction": assistant}}, indent=2),
    }


@require_safe
def sample_bot(request: HttpRequest) -> HttpResponse:
    """With this server's address filled in."""
    line = f"SERVER = {json.dumps(site_url(request))}"
    return HttpResponse(
        SERVER_LINE.sub(lambda _: line, _sample_source(), count=1),
        content_type="text/x-python; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, FILE_NAME)},
    )


def _sample_source() -> str:
    return resources.files("bots").joinpath(FILE_NAME).read_text(encoding="utf-8")
