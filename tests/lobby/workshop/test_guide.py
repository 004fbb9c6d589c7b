import inspect
import json

import pytest

from bots import sample_bot

pytestmark = pytest.mark.django_db


def test_the_download_is_the_sample_bot_with_this_servers_address(client, settings):
    settings.PUBLIC_URL = "https://lanterns.example"

    response = client.get("/bots/sample_bot.py")

    assert response["Content-Disposition"] == 'attachment; filename="sample_bot.py"'
    assert response.text == inspect.getsource(sample_bot).replace(
        'SERVER = "http://127.0.0.1:8895"', 'SERVER = "https://lanterns.example"'
    )
    assert "lanterns.example" in response.text


def test_the_page_quotes_the_address_it_was_reached_at(client):
    response = client.get("/bots/", headers={"host": "localhost:9000"})

    snippets = response.context["snippets"]
    assert "curl -O http://localhost:9000/bots/sample_bot.py" in response.text
    (server,) = json.loads(snippets["mcp"])["mcpServers"].values()
    assert server["env"] == {"BASE": "http://localhost:9000"}
    assert 'href="/api/docs"' in response.text
