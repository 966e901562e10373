"""Plays a game against the AI through the generated SDK: play.py [URL]"""

import sys
from typing import Any, TypeVar

import httpx
from greed_client import AuthenticatedClient, Client, errors, models
from greed_client.api.events import list_events
from greed_client.api.games import create_game, get_game
from greed_client.api.moves import bank, roll

T = TypeVar("T")


def ok(reply: T | models.Problem | None) -> T:
    """Return the reply, or stop. The SDK returns an error as a `Problem`, and does not raise it."""
    if isinstance(reply, models.Problem):
        sys.exit(f"{reply.code}: {reply.detail}")
    # With `raise_on_unexpected_status`, only a reply with no body is None.
    assert reply is not None
    return reply


def stop_at_error_page(reply: httpx.Response) -> None:
    """The SDK reads an error as JSON, but a proxy may send a page of its own."""
    if reply.is_error and "json" not in reply.headers.get("Content-Type", ""):
        sys.exit(f"{reply.url} answered {reply.status_code} {reply.reason_phrase}.")


OPTIONS: dict[str, Any] = {
    "raise_on_unexpected_status": True,
    "httpx_args": {"event_hooks": {"response": [stop_at_error_page]}},
}


def tell(page: models.EventPage, names: list[str | None]) -> None:
    for event in page.events:
        match event:
            case models.DiceRolled():
                print(f"{names[event.seat]} rolls {' '.join(event.faces)}")
            case models.TurnBanked():
                print(f"{names[event.seat]} banks {event.points} and has {event.score}")
            case models.GreededOut():
                print(f"{names[event.seat]} greeds out and loses {event.points_lost}")
            case models.GameFinished():
                winner = "Nobody" if event.winner is None else names[event.winner]
                print(f"{winner} wins: {event.reason}")
            case models.UnknownEvent():
                print(f"Skipped an event of the new type {event.type_}")


def move(me: AuthenticatedClient, game_id: str, turn: models.Turn) -> None:
    """Set aside the dice that score most, and bank once the turn has 300 points."""
    best = turn.options[0] if turn.options else None
    if best and best.can_bank and turn.points + best.points >= 300:
        ok(bank.sync(game_id, client=me, body=models.BankRequest(set_aside=best.positions)))
    else:
        go_on = models.RollRequest(set_aside=best.positions if best else None)
        ok(roll.sync(game_id, client=me, body=go_on))


def play(url: str) -> None:
    players = [
        models.PlayerRequest(models.PlayerKind.HUMAN, name="Ada"),
        models.PlayerRequest(models.PlayerKind.AI),
    ]
    guest = Client(url, **OPTIONS)
    created = ok(create_game.sync(client=guest, body=models.CreateGameRequest(players)))
    game, seat = created.game, created.tokens[0]
    me = AuthenticatedClient(url, seat.token, **OPTIONS)
    print(f"Game {game.id} against the {game.players[1].level} AI")

    told = 0
    while game.status != models.GameStatus.FINISHED:
        if game.turn and game.turn.seat == seat.seat:
            move(me, game.id, game.turn)
        game = ok(get_game.sync(game.id, client=me, wait=30))
        while told < game.version:
            page = ok(list_events.sync(game.id, client=me, after=told))
            tell(page, [player.name for player in game.players])
            told = page.next_after


if __name__ == "__main__":
    try:
        play(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000")
    except errors.UnexpectedStatus as failure:
        sys.exit(str(failure))
