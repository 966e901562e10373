"""A chat bot that stores nothing and polls nothing, so it can run as a serverless function.

The chat posts each message to /chat, and Greed posts each notice to /greed. A member's name is the
`ref` of their seats, so the service can find their games, and its notices say whom to ping.
A member sits at one table at a time, and only by choice, so a move never goes to the wrong game.

It needs GREED_KEY and WEBHOOK_SECRET, and takes GREED_URL and CHAT_URL.
"""

import os
import time
from datetime import UTC, datetime

import httpx
from flask import Flask, Response, abort, request
from standardwebhooks import Webhook, WebhookVerificationError

from greed import ApiError, Client, wire

HELP = (
    "Write your name, a colon and one of: play bob, play ai, accept, decline, roll, roll 0 2, "
    "bank 0 2, resign, top."
)
LEVELS = {"ai": "optimal", "easy": "easy", "normal": "normal", "optimal": "optimal"}
TURN_SECONDS = 24 * 3600  # A member who has gone away does not hold a table for ever.

app = Flask(__name__)
webhook = Webhook(os.environ["WEBHOOK_SECRET"])
greed = Client(
    os.environ.get("GREED_URL", "http://127.0.0.1:8000"), os.environ["GREED_KEY"], retry_seconds=5
)


@app.post("/greed")
def on_notice() -> tuple[str, int]:
    """Ping a member. If this fails, Greed sends the notice again."""
    try:
        notice = webhook.verify(request.get_data(), dict(request.headers))["data"]
    except (WebhookVerificationError, ValueError):
        abort(401)
    if (member := notice["ref"]) and notice["type"] in ("your_turn", "game_finished"):
        game = greed.get_game(notice["game_id"])
        # A notice can come late, so do not announce a turn that is over.
        if notice["type"] == "game_finished" or is_on_turn(game, member):
            say(f"@{member} {notice['type'].replace('_', ' ')}: {show(game)}")
    return "", 204


@app.post("/chat")
def on_message() -> Response:
    """Answer a message. A real bot first checks that it comes from the chat platform."""
    author, _, text = request.get_data(as_text=True).partition(":")
    try:
        reply = answer(author.strip().lstrip("@"), text.split())
    except ApiError as error:
        reply = explain(error)
    return Response(f"{reply}\n", mimetype="text/plain")


def answer(author: str, words: list[str]) -> str:
    member = ref_of(author)
    league = datetime.now(UTC).strftime("%G-W%V")  # Each week's label starts a new league.
    match [word.casefold() for word in words] if member else []:
        case ["play" | "accept", *_] if game := table_of(member):
            return f"@{member} finish or resign your game first: {show(game)}"
        case ["play", _, *_]:
            return challenge(author, words[1:], league)
        case ["accept" | "decline" as choice, *challenger]:
            return answer_challenge(author, choice, challenger)
        case ["roll" | "bank" as move, *dice] if all(die.isdecimal() for die in dice):
            return play(member, move, [int(die) for die in dice])
        case ["resign"]:
            return play(member, "resign", [])
        case ["top"]:
            rows = greed.list_standings(league=league, order="wins").standings
            lines = [f"{it.display_name or it.level} won {it.wins} of {it.games}" for it in rows]
            return f"{league}: {', '.join(lines) or 'no games yet'}"
    return HELP


def challenge(author: str, rivals: list[str], league: str) -> str:
    """Seat the author and any AIs, and reserve a seat for each member who is named."""
    members = [ref_of(name) for name in rivals if name.casefold() not in LEVELS]
    if len({ref_of(author), *members}) <= len(members):
        return f"@{ref_of(author)} name each rival once, and not yourself"
    account = greed.get_account().id
    players = [{"kind": "human", "name": author, "ref": ref_of(author)}]
    for rival in rivals:
        if level := LEVELS.get(rival.casefold()):
            players.append({"kind": "ai", "level": level})
        else:
            name = rival.lstrip("@")
            players.append({"kind": "open", "account": account, "name": name, "ref": ref_of(name)})
    game = greed.create_game(players=players, league=league, turn_seconds=TURN_SECONDS).game
    return show_once_listed(game, ref_of(author))


def answer_challenge(author: str, choice: str, challenger: list[str]) -> str:
    member = ref_of(author)
    games = {game.players[0].ref: game for game in greed.account_games(ref=member, asked=True)}
    if challenger:
        games = {ref: game for ref, game in games.items() if ref == ref_of(challenger[0])}
    if not games:
        return f"@{member} has no such challenge"
    if len(games) > 1:
        return f"@{member} say whose: {' or '.join(f'{choice} {ref}' for ref in games)}"
    [game] = games.values()
    if choice == "decline":
        return show(greed.cancel_game(game.id).game)
    return show_once_listed(greed.join(game.id, name=author, ref=member).game, member)


def play(member: str, move: str, dice: list[int]) -> str:
    if not (game := table_of(member)):
        return f"@{member} has no game"
    [seat] = [player.seat for player in game.players if player.ref == member]
    if move == "resign" and game.status == "waiting":
        return show(greed.cancel_game(game.id).game)
    if move == "resign":
        return show(greed.move(game.id, move, seat=seat).game)
    if not (game.turn and is_on_turn(game, member)):
        return f"@{member} it is not your turn: {show(game)}"
    if game.turn.roll and not dice:
        return f"@{member} add the dice to keep: {show(game)}"
    moved = greed.move(
        game.id, move, seat=seat, set_aside=dice or None, expected_version=game.version
    )
    events = {event.type: event for event in moved.events}
    if lost := events.get("greeded_out"):
        roll, points = " ".join(events["dice_rolled"].faces), lost.points_lost
        return f"@{member} rolled {roll} and greeded out, losing {points}: {show(moved.game)}"
    if banked := events.get("turn_banked"):
        return f"@{member} banked {banked.points}: {show(moved.game)}"
    return show(moved.game)


def table_of(member: str) -> wire.Game | None:
    """Return the unfinished game in which the member sits, and has not resigned."""
    for status in ("playing", "waiting"):
        for game in greed.account_games(ref=member, status=status):
            if any(player.ref == member and not player.resigned for player in game.players):
                return game
    return None


def show_once_listed(game: wire.Game, member: str) -> str:
    """The next message may need this game, and a worker lists it a moment after each change."""
    for _ in range(50):
        if (listed := table_of(member)) and listed.id == game.id:
            break
        time.sleep(0.1)
    return show(game)


def is_on_turn(game: wire.Game, member: str) -> bool:
    return game.turn is not None and game.players[game.turn.seat].ref == member


def explain(error: ApiError) -> str:
    """A refusal's `detail` is for programmers, and names fields that members never see."""
    field = next(iter(error.errors), "")
    if error.code == "not_scoring" or field.startswith("set_aside"):
        return "Keep only dice that score. Name each once, by the number before its colon."
    return " ".join(error.errors[field]) if field else error.detail


def ref_of(name: str) -> str:
    """`Bob`, `bob` and `@bob` are one member. A real bot uses the chat's user id."""
    return name.lstrip("@").casefold()


def show(game: wire.Game) -> str:
    if game.reason == "cancelled":
        return f"{game.players[0].name}'s challenge is off"
    if game.status == "waiting":
        asked = " ".join(f"@{each.reserved_for.ref}" for each in game.players if each.reserved_for)
        return f"{asked} {game.players[0].name} challenges you: accept or decline"
    text = ", ".join(f"{it.name} {'resigned' if it.resigned else it.score}" for it in game.players)
    if game.winner is not None:
        return f"{text}; {game.players[game.winner].name} wins"
    if (turn := game.turn) and turn.roll:
        best = greed.get_hint(game.id).moves[0]
        roll = " ".join(f"{position}:{face}" for position, face in enumerate(turn.roll))
        keep = " ".join(map(str, best.set_aside or ()))
        advice = f"best to keep {keep}, making {best.points_at_stake}, and {best.then}"
        return f"{text}; {turn.points} this turn; rolled {roll}; {advice}"
    return text


def say(text: str) -> None:
    if url := os.environ.get("CHAT_URL"):
        httpx.post(url, json={"text": text}).raise_for_status()
    else:
        print(text, flush=True)
