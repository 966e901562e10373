"""Takes every challenge, and plays all its games from one long poll: bot.py FILE [URL]"""

import sys
from pathlib import Path

from account import Account, Refused, call, once
from greed_client import models
from greed_client.api.accounts import get_account
from greed_client.api.games import get_game, join_game, rematch
from greed_client.api.moves import bank, roll


class Bot:
    def __init__(self, account: Account) -> None:
        self.account, self.me = account, account.client
        self.id = call(get_account.sync, client=self.me).id

    def run(self) -> None:
        print(f"Challenge the account {self.id}", flush=True)
        for notice in self.account.notices(self.catch_up):
            if notice.type_ in ("challenged", "your_turn"):
                self.attend(notice.game_id)

    def catch_up(self) -> None:
        for game in [*self.account.games(asked=True), *self.account.games(on_turn=True)]:
            self.attend(game.id)

    def attend(self, game_id: str) -> None:
        """Does what the game needs by now, so an old or repeated notice does no harm."""
        try:
            game = call(get_game.sync, game_id, client=self.me)
            for seat in game.players:
                if seat.reserved and (kept := seat.reserved_for) and kept.account == self.id:
                    game = self.sit_down(game, seat.seat, kept)
            while game.turn and game.players[game.turn.seat].account == self.id:
                game = self.move(game.id, game.turn)
        except Refused as refused:  # Such as a challenge that was cancelled meanwhile.
            print(f"Game {game_id}: {refused}", flush=True)

    def sit_down(self, game: models.Game, seat: int, kept: models.Reservation) -> models.Game:
        if last := game.rematch_of:
            again = models.RematchRequest(seat=(seat + 1) % len(game.players))
            return call(rematch.sync, last, client=self.me, body=again, idempotency_key=once()).game
        join = models.JoinRequest(f"Bot {seat}", ref=kept.ref)
        return call(join_game.sync, game.id, client=self.me, body=join, idempotency_key=once()).game

    def move(self, game_id: str, turn: models.Turn) -> models.Game:
        """Keeps the most points, and banks at 300."""
        best = turn.options[0] if turn.options else None
        if best and best.can_bank and turn.points + best.points >= 300:
            stop = models.BankRequest(seat=turn.seat, set_aside=best.positions)
            return call(bank.sync, game_id, client=self.me, body=stop, idempotency_key=once()).game
        go_on = models.RollRequest(seat=turn.seat, set_aside=best.positions if best else None)
        return call(roll.sync, game_id, client=self.me, body=go_on, idempotency_key=once()).game


if __name__ == "__main__":
    url = sys.argv[2] if sys.argv[2:] else "http://127.0.0.1:8000"
    Bot(Account(Path(sys.argv[1]), url, "Bot")).run()
