"""A chat bot that stores nothing and polls nothing, so it can run as a serverless function.

The chat posts each message to /chat, and Greed posts each notice to /greed. A member's name is the
`ref` of their seats, so the service can find their games, and its notices say whom to ping.

It needs GREED_KEY and WEBHOOK_SECRET, and takes GREED_URL and CHAT_URL.
"""

import os
import time
from datetime import UTC, datetime
from typing import Any

import httpx
from flask import Flask, Response, abort, request
from standardwebhooks import Webhook, WebhookVerificationError

HELP = "Write your name, a colon and one of: play bob, roll, roll 0 2, bank 0 2, resign, top."

app = Flask(__name__)
webhook = Webhook(os.environ["WEBHOOK_SECRET"])
greed = httpx.Client(
    base_url=os.environ.get("GREED_URL", "http://127.0.0.1:8000") + "/v1",
    headers={"Authorization": f"Bearer {os.environ['GREED_KEY']}"},
)


@app.post("/greed")
def on_notice() -> tuple[str, int]:
    """Ping a member. If this fails, Greed sends the notice again."""
    try:
        notice = webhook.verify(request.get_data(), dict(request.headers))["data"]
    except (WebhookVerificationError, ValueError):
        abort(401)
    if notice["type"] in ("your_turn", "game_finished"):
        game = call("GET", f"/games/{notice['game_id']}")
        # A notice can come late, so do not announce a turn that is over.
        if notice["type"] == "game_finished" or is_on_turn(game, notice["ref"]):
            say(f"@{notice['ref']} {notice['type'].replace('_', ' ')}: {show(game)}")
    return "", 204


@app.post("/chat")
def on_message() -> Response:
    """Answer a message. A real bot first checks that it comes from the chat platform."""
    author, _, text = request.get_data(as_text=True).partition(":")
    try:
        reply = answer(author.strip(), text.split())
    except httpx.HTTPStatusError as error:
        reply = error.response.json()["detail"]
    return Response(f"{reply}\n", mimetype="text/plain")


def answer(author: str, words: list[str]) -> str:
    league = datetime.now(UTC).strftime("%G-W%V")  # Each week's label starts a new league.
    match [word.casefold() for word in words]:
        case ["play", _, *_]:
            names = [name.lstrip("@") for name in (author, *words[1:])]
            players = [{"kind": "human", "name": name, "ref": ref_of(name)} for name in names]
            game = call("POST", "/games", json={"players": players, "league": league})["game"]
            for _ in range(50):  # The next message may need the game, so wait until it is listed.
                if any(each["id"] == game["id"] for each in games_of(ref_of(author))):
                    break
                time.sleep(0.1)
            return show(game)
        case ["roll" | "bank" as move, *dice] if all(die.isdecimal() for die in dice):
            return play(ref_of(author), move, set_aside=[int(die) for die in dice] or None)
        case ["resign"]:
            return play(ref_of(author), "resign")
        case ["top"]:
            table = call("GET", "/account/standings", params={"league": league, "order": "wins"})
            rows = ["{display_name} won {wins} of {games}".format(**r) for r in table["standings"]]
            return f"{league}: {', '.join(rows) or 'no games yet'}"
    return HELP


def play(ref: str, move: str, **body: Any) -> str:
    """Move in the member's newest game in which it is their turn, or else in their newest."""
    if not (games := games_of(ref)):
        return f"@{ref} has no game"
    game = max(games, key=lambda each: is_on_turn(each, ref))
    [seat] = [player["seat"] for player in game["players"] if player["ref"] == ref]
    if move != "resign" and not is_on_turn(game, ref):
        return f"@{ref} it is not your turn"
    if move != "resign" and game["turn"]["roll"] and not body["set_aside"]:
        return f"@{ref} add the dice to keep, counted from 0: {show(game)}"
    moved = call("POST", f"/games/{game['id']}/{move}", json={"seat": seat, **body})
    if any(event["type"] == "greeded_out" for event in moved["events"]):
        return f"@{ref} greeded out: {show(moved['game'])}"
    return show(moved["game"])


def games_of(ref: str) -> Any:
    return call("GET", "/account/games", params={"ref": ref, "status": "playing"})["games"]


def is_on_turn(game: Any, ref: str) -> bool:
    return bool(game["turn"] and game["players"][game["turn"]["seat"]]["ref"] == ref)


def ref_of(name: str) -> str:
    """`Bob`, `bob` and `@bob` are one member. A real bot uses the chat's user id."""
    return name.lstrip("@").casefold()


def show(game: Any) -> str:
    text = ", ".join(f"{player['name']} {player['score']}" for player in game["players"])
    if game["winner"] is not None:
        return f"{text}; {game['players'][game['winner']]['name']} wins"
    if (turn := game["turn"]) and turn["roll"]:
        best = " ".join(map(str, turn["options"][0]["positions"]))
        return f"{text}; rolled {' '.join(turn['roll'])}; best to keep {best}"
    return text


def call(method: str, path: str, **options: Any) -> Any:
    return greed.request(method, path, **options).raise_for_status().json()


def say(text: str) -> None:
    if url := os.environ.get("CHAT_URL"):
        httpx.post(url, json={"text": text}).raise_for_status()
    else:
        print(text, flush=True)
