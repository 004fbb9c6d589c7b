"""`lantern-bot mine.py --host`: the server plays the file, and this computer can be turned off."""

import tokenize

from bots.client import Client
from bots.connection import ClientError, Refused
from bots.loading import LoadError, split_spec


def host(client: Client, spec: str) -> str:
    path, function = split_spec(spec)
    if function != "choose":
        raise LoadError(f"The server calls choose. Add this to {path}: choose = {function}")
    client.require_key("be hosted")
    try:
        with tokenize.open(path) as file:
            source = file.read()
    except (OSError, SyntaxError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or "save it as UTF-8"
        raise LoadError(f"{path} cannot be read: {reason}.") from None
    try:
        hosted = client.connection.call("/agents/host", {"source": source}, bearer=client.key)
    except Refused as refusal:
        if refusal.code != "bad_source":
            raise
        where = f" at line {refusal.line}" if refusal.line else ""
        raise ClientError(f"{path} does not load on the server{where}: {refusal}") from None
    return f"{hosted['name']} is online at {client.base}, as version {hosted['version']}."


def unhost(client: Client) -> str:
    client.require_key("be hosted")
    unhosted = client.connection.call("/agents/unhost", {}, bearer=client.key)
    return f"{unhosted['name']} finishes its matches, and takes no more."
