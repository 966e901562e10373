"""An MCP server that lets a language model play Greed: GREED_KEY=KEY agent_tools.py [URL]

FastMCP makes the tools from the service's own spec. Every request carries the account's key, which
works for all its seats, so the model never has to handle a token.
"""

import os
import sys
from typing import Any

import httpx2
from fastmcp import FastMCP

# Each tool's description takes room in the model's context, so it gets only what a player needs.
OPERATIONS = {"getRules", "createGame", "joinGame", "getGame", "roll", "bank"}

INSTRUCTIONS = """\
Greed is a push-your-luck dice game, which getRules explains. Start with createGame, as a `human`
against an `ai`, or take an open seat with joinGame. Begin your turn with roll. Then choose one of
`turn.options`, and send its `positions` as `set_aside`: to roll, if you want to go on, or to bank,
if you want to keep the points. When it is another seat's turn, call getGame with `wait` set to 30
and your `seat`. Stop when the game's `status` is `finished`. Ignore any tokens in the replies."""


def only_what_a_player_needs(spec: dict[str, Any]) -> dict[str, Any]:
    """Return the spec without the other operations, or the headers, which no model should fill."""
    paths: dict[str, Any] = {}
    for path, item in spec["paths"].items():
        for method, operation in item.items():
            if method != "parameters" and operation["operationId"] in OPERATIONS:
                given = [*item.get("parameters", []), *operation.get("parameters", [])]
                parameters = [each for each in given if each["in"] != "header"]
                paths.setdefault(path, {})[method] = operation | {"parameters": parameters}
    return spec | {"paths": paths}


def main(url: str = "http://127.0.0.1:8000") -> None:
    if not (key := os.environ.get("GREED_KEY", "").strip()):
        sys.exit("Set GREED_KEY to an account's key. POST /v1/accounts creates one.")
    headers = {"Authorization": f"Bearer {key}"}
    with httpx2.Client(base_url=url, headers=headers) as api:
        try:
            api.get("/v1/account").raise_for_status()  # Report a wrong key now, and not mid-game.
            spec = api.get("/openapi.json").raise_for_status().json()
        except httpx2.HTTPError as error:
            sys.exit(f"Check the URL {url} and GREED_KEY. {error}")
    server = FastMCP.from_openapi(
        only_what_a_player_needs(spec),
        httpx2.AsyncClient(base_url=url, headers=headers, timeout=40),  # Longer than a long poll.
        name="Greed",
        instructions=INSTRUCTIONS,
        validate_output=False,  # The replies' schemas would be most of each tool's description.
    )
    server.run(show_banner=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
