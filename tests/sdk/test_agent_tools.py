"""A scripted player uses the MCP example, set up as its guide says."""

import asyncio
import json
import subprocess
import sys

import pytest
from fastmcp import Client
from fastmcp.exceptions import ToolError

from tests.sdk.guides import guide_in
from tests.support.accounts import Holder
from tests.support.client import ADA, AI, OPEN
from tests.support.processes import ROOT, environment


async def play_out(call, game, seat):
    while game["status"] != "finished":
        turn, on = game["turn"], {"game_id": game["id"]}
        if turn["seat"] != seat:
            game = await call("getGame", wait=30, seat=seat, **on)
        elif not turn["options"]:
            game = (await call("roll", **on))["game"]
        else:
            best = turn["options"][0]
            tool = "bank" if turn["points"] + best["points"] >= 300 else "roll"
            game = (await call(tool, set_aside=best["positions"], **on))["game"]
    return game


def test_an_agent_plays_a_whole_game_with_six_tools_and_no_token(server, api, tmp_path):
    guide_in(tmp_path, "agent").run(tmp_path, server.url)
    config = json.loads((tmp_path / "mcp.json").read_text())
    key = config["mcpServers"]["greed"]["env"]["GREED_KEY"]
    agent = Holder(api, key=key)
    table = Holder(api).create(OPEN, ADA)

    async def session():
        async with Client(config) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            tools = {tool.name: tool for tool in await client.list_tools()}
            assert tools.keys() == {"getRules", "createGame", "joinGame", "getGame", "roll", "bank"}
            described = "".join(tool.model_dump_json() for tool in tools.values())
            assert len(described) < 25_000
            assert key not in described
            reading = {name for name, tool in tools.items() if tool.annotations.read_only_hint}
            assert reading == {"getRules", "getGame"}
            for rigged in ({"seed": "a"}, {"start": {"scores": [4950, 0]}}, {"real_dice": True}):
                with pytest.raises(ToolError, match=next(iter(rigged))):
                    await call("createGame", players=[ADA, AI], **rigged)
            assert "house_rules" in await call("getRules")

            created = await call("createGame", players=[ADA, AI], rules={"target": 1000})
            assert "seat_" not in json.dumps(created)
            game = created["game"]
            with pytest.raises(ToolError, match="wrong_phase"):
                await call("bank", game_id=game["id"])
            await call("joinGame", game_id=table.id, name="Agent", invite=table.invite)
            await call("roll", game_id=table.id)
            return await play_out(call, game, seat=0)

    game = asyncio.run(session())
    assert (game["reason"], game["players"][0]["account"]) == ("highest_score", agent.id)
    assert "dice_rolled" in table.types()


@pytest.mark.parametrize("key", ["", "wrong"])
def test_it_does_not_start_without_a_valid_key(server, key):
    command = [sys.executable, ROOT / "openapi/examples/agent_tools.py", server.url]
    settings = environment(GREED_KEY=key, no_proxy="*")
    done = subprocess.run(command, env=settings, input="", capture_output=True, text=True)
    assert done.returncode == 1
    assert "GREED_KEY" in done.stderr
    assert "Traceback" not in done.stderr
