"""The chat bot, started as its guide says."""

import re
from contextlib import contextmanager, suppress
from threading import Thread

import httpx
import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from greed import Client
from tests.sdk.guides import guide_in
from tests.support.processes import Server, eventually, free_port

pytestmark = pytest.mark.processes

FLASK = "flask --app openapi/examples/chat_bot.py run --port 5050"


@contextmanager
def bot_running(steps, folder, url, port, chat_url=None):
    """Yield a client for the bot. With a `chat_url`, it takes over the last one's account."""
    start = f"export -p > settings; {FLASK} >> pings"
    script = steps.blocks("sh")[0].replace(FLASK, start)
    if chat_url:
        script = f". ./settings; CHAT_URL={chat_url} {FLASK}"
    with (
        steps.started(folder, url, script=script, changes={"5050": port}),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as bot,
    ):

        def listens():
            with suppress(httpx.TransportError):
                return bot.get("/")

        eventually(listens)
        yield bot


@contextmanager
def chat_saving_to(file):
    """Yield the URL of a chat that adds each message to the file."""

    @Request.application
    def post(request):
        with file.open("a") as messages:
            print(request.json["text"], file=messages)
        return Response()

    with make_server("127.0.0.1", 0, post) as chat:
        Thread(target=chat.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{chat.server_port}"
        finally:
            chat.shutdown()


def key_in(folder):
    return re.search('GREED_KEY="(.*)"', (folder / "settings").read_text())[1]


def write(bot, line):
    return bot.post("/chat", content=line).raise_for_status().text.strip()


def take_a_turn(bot, member):
    reply = write(bot, f"{member}: roll")
    if best := re.search("best to keep (.*?),", reply):
        assert "add the dice to keep" in write(bot, f"{member}: bank")
        assert re.match(f"@{member} banked [1-9]", write(bot, f"{member}: bank {best[1]}"))
    else:
        assert "greeded out" in reply


def roll_until_greeding_out(bot, member):
    reply = write(bot, f"{member}: roll")
    while best := re.search("best to keep (.*?),", reply):
        reply = write(bot, f"{member}: roll {best[1]}")
    assert re.match(rf"@{member} rolled( \w+)+ and greeded out, losing \d+", reply)


def test_it_plays_pings_and_keeps_a_league_with_no_state_of_its_own(tmp_path):
    guide, port = guide_in(tmp_path, "chat-bot"), free_port()
    steps = guide.section("Start the bot")

    def pinged(text):
        eventually(lambda: text in (tmp_path / "pings").read_text())

    with Server(tmp_path / "server", GREED_WEBHOOK_HOSTS="127.0.0.1") as server:
        with bot_running(steps, tmp_path, server.url, port) as bot:
            assert re.fullmatch(r"\d{4}-W\d\d: no games yet", write(bot, "ada: top"))
            guide.section("Talk to it").run(tmp_path, changes={"5050": port})
            pinged("@bob game finished: ada 0, Bob resigned; ada wins")

            assert write(bot, "ada: roll") == "@ada has no game"
            for line in ("", "hello", "ada: play", "ada: roll x", "ada: roll \N{SUPERSCRIPT TWO}"):
                assert write(bot, line).startswith("Write your name")
            for line in ("cy: play CY", "cy: play bob @Bob"):
                assert write(bot, line) == "@cy name each rival once, and not yourself"
            assert write(bot, "cy: play @").startswith("Must be 1 to 40 characters")
            for signature in ({}, {"webhook-id": "1", "webhook-timestamp": "1"}):
                assert bot.post("/greed", json={}, headers=signature).status_code == 401

            assert write(bot, " Cy : PLAY @Bob\r\n").startswith("@bob Cy challenges you")
            assert write(bot, "bob: resign") == "@bob has no game"
            write(bot, "di: play bob")
            assert write(bot, "bob: accept") == "@bob say whose: accept di or accept cy"
            assert write(bot, "bob: accept Cy") == "Cy 0, Bob 0"
            assert "resign your game first" in write(bot, "bob: accept di")
            assert write(bot, "bob: decline di") == "di's challenge is off"
            pinged("@cy your turn")
            assert write(bot, "bob: roll").startswith("@bob it is not your turn")
            take_a_turn(bot, "cy")

        with (
            chat_saving_to(tmp_path / "pings") as chat,
            bot_running(steps, tmp_path, server.url, port, chat) as bot,
        ):
            pinged("@bob your turn")
            roll_until_greeding_out(bot, "bob")
            assert write(bot, "BOB: resign").endswith("Cy wins")
            pinged("@cy game finished")
            top = eventually(
                lambda: re.fullmatch(".*: (.*), Bob won 0 of 2", write(bot, "cy: top"))
            )
            assert sorted(top[1].split(", ")) == ["Cy won 1 of 1", "ada won 1 of 1"]

            assert write(bot, "eve: play ai easy") == "eve 0, Claude 0, Gwen 0"
            while "best to keep" not in (reply := write(bot, "eve: roll")):
                pass
            with Client(server.url, key_in(tmp_path)) as client:
                [game] = client.account_games(ref="eve")
                best = client.get_hint(game.id).moves[0]
            assert [player.level for player in game.players] == [None, "optimal", "easy"]
            keep = " ".join(map(str, best.set_aside))
            assert reply.endswith(f"keep {keep}, making {best.points_at_stake}, and {best.then}")
            assert "; 0 this turn; rolled 0:" in reply
            for dice in ("9", "0 0"):
                assert write(bot, f"eve: bank {dice}").startswith("Keep only dice that score")
            assert write(bot, "eve: resign").startswith("eve resigned, Claude ")
