"""An MCP server that lets a language model play Greed: GREED_KEY=KEY agent_tools.py [URL]

Every call carries the account's key, so the model never handles a credential. The tools take only
what a player needs. None takes a seed, starting totals or dice, so a model cannot rig its game.
"""

import os
import sys
from typing import Any

from fastmcp import FastMCP

from greed import ApiError, Client, wire

INSTRUCTIONS = """\
Greed is a push-your-luck dice game, which getRules explains. Start with createGame, as a `human`
against an `ai`, or take an open seat with joinGame. Begin your turn with roll. Then choose one of
`turn.options`, and send its `positions` as `set_aside`: to roll, if you want to go on, or to bank,
if you want to keep the points. When it is another seat's turn, call getGame with `wait` set to 30
and your `seat`. Stop when the game's `status` is `finished`."""

READS = {"readOnlyHint": True}
PLAYS = {"readOnlyHint": False, "destructiveHint": False}

Json = dict[str, Any]


def tools_for(client: Client) -> FastMCP:
    server = FastMCP("Greed", instructions=INSTRUCTIONS)

    @server.tool(name="getRules", annotations=READS)
    def get_rules() -> Json:
        """Return the scoring table, the house rules and the presets."""
        return as_json(client.get_rules())

    @server.tool(name="createGame", annotations=PLAYS)
    def create_game(players: list[dict[str, str]], rules: Json | None = None) -> Json:
        """Create a game, with `players` such as [{"kind": "human", "name": "Me"}, {"kind": "ai"}].

        An AI's `level` is easy, normal or optimal. A seat of the kind `open` is for a friend, who
        needs the `invite`. `rules` are house rules, such as {"target": 2000}.
        """
        table = client.create_game(players=players, rules=rules)
        return {"game": as_json(table.game), "invite": table.invite}

    @server.tool(name="joinGame", annotations=PLAYS)
    def join_game(game_id: str, name: str, invite: str | None = None) -> Json:
        """Take an open seat. A private game needs its invite."""
        return {"game": as_json(client.join(game_id, name=name, invite=invite).game)}

    @server.tool(name="getGame", annotations=READS)
    def get_game(game_id: str, wait: int | None = None, seat: int | None = None) -> Json:
        """Return a game, after waiting up to `wait` seconds (at most 30) for the turn of `seat`."""
        return as_json(client.get_game(game_id, wait=wait, seat=seat))

    @server.tool(annotations=PLAYS)
    def roll(
        game_id: str,
        set_aside: list[int] | None = None,
        carry_over: bool = False,
        seat: int | None = None,
    ) -> Json:
        """Set aside the dice at these positions, if there are dice on the table, and roll the rest.

        `carry_over` takes the offer in `turn.carry`. Give `seat` only if you hold several.
        """
        body = {"set_aside": set_aside, "carry_over": carry_over, "seat": seat}
        return as_json(client.move(game_id, "roll", **body))

    @server.tool(annotations=PLAYS)
    def bank(game_id: str, set_aside: list[int] | None = None, seat: int | None = None) -> Json:
        """Set aside the dice at these positions, and add the turn's points to your total."""
        return as_json(client.move(game_id, "bank", set_aside=set_aside, seat=seat))

    return server


def as_json(reply: wire.Reply) -> Json:
    converted: Json = wire.to_json(reply)
    return converted


def main(url: str = "http://127.0.0.1:8000") -> None:
    if not (key := os.environ.get("GREED_KEY", "").strip()):
        sys.exit("Set GREED_KEY to an account's key. POST /v1/accounts creates one.")
    try:
        client = Client(url, key)
        client.get_account()  # Report a wrong key now, and not in the middle of a game.
    except ApiError as error:
        sys.exit(f"Check the URL {url} and GREED_KEY. {error.detail}")
    tools_for(client).run(show_banner=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
