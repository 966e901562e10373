"""The chat bot, started as its guide says."""

import re
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.sdk.guides import guide_in
from tests.support.processes import Server, eventually, free_port

pytestmark = pytest.mark.processes

FLASK = "flask --app openapi/examples/chat_bot.py run --port 5050"


@contextmanager
def bot_running(steps, folder, url, port, again=False):
    """Yield a client for the bot. With `again`, it starts with the last one's settings."""
    start = f"export -p > settings; {FLASK} >> pings"
    script = f". ./settings; {start}" if again else steps.blocks("sh")[0].replace(FLASK, start)
    with (
        steps.started(folder, url, script=script, changes={"5050": port}),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as bot,
    ):

        def listens():
            with suppress(httpx.TransportError):
                return bot.get("/")

        eventually(listens)
        yield bot


def write(bot, line):
    return bot.post("/chat", content=line).raise_for_status().text.strip()


def take_a_turn(bot, member):
    if best := re.search("best to keep (.*)", write(bot, f"{member}: roll")):
        assert re.search(f"(?i){member} [1-9]", write(bot, f"{member}: bank {best[1]}"))


def test_it_plays_pings_and_keeps_a_league_with_no_state_of_its_own(tmp_path):
    guide, port = guide_in(tmp_path, "chat-bot"), free_port()
    steps = guide.section("Start the bot")

    def pinged(text):
        eventually(lambda: text in (tmp_path / "pings").read_text())

    with Server(tmp_path / "server", GREED_WEBHOOK_HOSTS="127.0.0.1") as server:
        with bot_running(steps, tmp_path, server.url, port) as bot:
            assert re.fullmatch(r"\d{4}-W\d\d: no games yet", write(bot, "ada: top"))
            guide.section("Talk to it").run(tmp_path, changes={"5050": port})
            pinged("@bob game finished: ada 0, Bob 0; ada wins")

            assert write(bot, "ada: roll") == "@ada has no game"
            for line in ("", "hello", "ada: play", "ada: roll x", "ada: roll \N{SUPERSCRIPT TWO}"):
                assert write(bot, line).startswith("Write your name")
            assert "players" in write(bot, "cy: play CY")
            for signature in ({}, {"webhook-id": "1", "webhook-timestamp": "1"}):
                assert bot.post("/greed", json={}, headers=signature).status_code == 401

            assert write(bot, " Cy : PLAY @Bob\r\n") == "Cy 0, Bob 0"
            pinged("@cy your turn")
            assert "turn" in write(bot, "bob: roll")
            take_a_turn(bot, "cy")

        with bot_running(steps, tmp_path, server.url, port, again=True) as bot:
            pinged("@bob your turn")
            take_a_turn(bot, "bob")
            assert write(bot, "BOB: resign").endswith("Cy wins")
            top = eventually(
                lambda: re.fullmatch(".*: (.*), Bob won 0 of 2", write(bot, "cy: top"))
            )
            assert sorted(top[1].split(", ")) == ["Cy won 1 of 1", "ada won 1 of 1"]
