import argparse
import sys

from bots.client import Client
from bots.connection import ClientError
from bots.machine import MissingExtra, require_extra

# An assistant's host gives up on a tool after about a minute, and a bid may wait for half of that.
PATIENCE_SECONDS = 20


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="lantern-mcp",
        description="Lets an assistant play Lantern Auction: an MCP server over stdio. "
        "Set AGENT_KEY to play as a registered agent.",
    )
    parser.add_argument("--base", metavar="URL", help="the game's server (BASE)")
    options = parser.parse_args()
    try:
        require_extra("mcp", "mcp")
        client = Client(options.base, patience=PATIENCE_SECONDS)
    except (MissingExtra, ClientError) as error:
        sys.exit(str(error))

    from bots.assistant.server import build_server

    build_server(client).run("stdio")


if __name__ == "__main__":
    main()
