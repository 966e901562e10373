"""A chat bot that runs games for its members: community.py FILE [URL]

It has one account, and seats each member with their chat name as `ref`. Notices carry that `ref`,
so the bot knows whom to tell without storing any games itself.

The chat is standard input and output. A member writes `ada: play bob`, `ada: roll`,
`ada: roll 0 2`, `ada: bank 0 2`, `ada: resign`, `ada: rematch` or `ada: top`.
"""

import sys
from pathlib import Path
from threading import Thread

from account import Account
from calls import CallFailed, Refused, call, new_key
from greed_client import AuthenticatedClient, models
from greed_client.api.accounts import list_account_games, list_standings
from greed_client.api.games import create_game, rematch
from greed_client.api.moves import bank, resign, roll


def say(text: str) -> None:
    print(f"{text}\n", end="", flush=True)


def announce(account: Account) -> None:
    def catch_up() -> None:
        for game in account.games(on_turn=True):
            if game.turn:
                say(f"@{game.players[game.turn.seat].ref} your turn")

    for notice in account.notices(catch_up):
        if notice.type_ in ("challenged", "your_turn", "game_finished"):
            say(f"@{notice.ref} {notice.type_.replace('_', ' ')}")


def answer(app: AuthenticatedClient, member: str, verb: str, words: list[str]) -> str:
    if verb == "top":
        rows = call(list_standings.sync, client=app).standings
        return "top: " + ", ".join(f"{row.name} won {row.wins} of {row.games}" for row in rows)
    if verb == "play":
        seats = [models.PlayerRequest(models.PlayerKind.HUMAN, m, m) for m in (member, *words)]
        table = models.CreateGameRequest(seats)
        return show(call(create_game.sync, client=app, body=table, idempotency_key=new_key()).game)

    games = call(list_account_games.sync, client=app, ref=member, limit=1).games
    if not games:
        return f"{member} has no game"
    game_id, dice = games[0].id, [int(word) for word in words] or None
    [seat] = [player.seat for player in games[0].players if player.ref == member]
    match verb:
        case "roll":
            on = models.RollRequest(seat=seat, set_aside=dice)
            game = call(roll.sync, game_id, client=app, body=on, idempotency_key=new_key()).game
        case "bank":
            stop = models.BankRequest(seat=seat, set_aside=dice)
            game = call(bank.sync, game_id, client=app, body=stop, idempotency_key=new_key()).game
        case "resign":
            out = models.MoveRequest(seat=seat)
            game = call(resign.sync, game_id, client=app, body=out, idempotency_key=new_key()).game
        case "rematch":
            again = models.RematchRequest(seat=seat)
            game = call(
                rematch.sync, game_id, client=app, body=again, idempotency_key=new_key()
            ).game
        case _:
            return f"{verb} is not a command"
    return show(game)


def show(game: models.Game) -> str:
    scores = ", ".join(f"{player.name or 'open'} {player.score}" for player in game.players)
    if not (game.turn and game.turn.roll):
        return f"{game.status}: {scores}"
    best = " ".join(map(str, game.turn.options[0].positions))
    return f"{game.status}: {scores}; rolled {' '.join(game.turn.roll)}; best to keep {best}"


if __name__ == "__main__":
    url = sys.argv[2] if sys.argv[2:] else "http://127.0.0.1:8000"
    try:
        account = Account(Path(sys.argv[1]), url, "Community")
    except CallFailed as failure:
        sys.exit(str(failure))
    Thread(target=announce, args=[account], daemon=True).start()
    for line in sys.stdin:
        try:
            member, verb, *words = line.split()
            say(answer(account.client, member.rstrip(":"), verb, words))
        except Refused as refused:
            say(refused.problem.detail)
        except CallFailed as failure:
            say(str(failure))
        except ValueError:
            say("Write a name, a command and any positions, like `ada: bank 0 2`.")
