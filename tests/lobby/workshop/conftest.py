import pytest


@pytest.fixture
def send(client):
    """Presses one of the editor's buttons, as htmx does."""
    client.get("/bots/")
    edits = iter(range(1, 1000))

    def send(path, source, browser=client, **fields):
        form = {"source": source, "tab": "one", "edit": next(edits), "against": "random"}
        return browser.post(path, form | fields, headers={"HX-Request": "true"})

    return send
