"""Accepts every challenge, and follows all its games with one long poll: bot.py FILE [URL]"""

import sys
from pathlib import Path

from account import Account
from calls import CallFailed, Refused, call, new_key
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
                self.act_in(notice.game_id)

    def catch_up(self) -> None:
        for game in [*self.account.games(asked=True), *self.account.games(on_turn=True)]:
            self.act_in(game.id)

    def act_in(self, game_id: str) -> None:
        """Fetch the game, then join or move. An old or repeated notice therefore does no harm."""
        try:
            game = call(get_game.sync, game_id, client=self.me)
            for seat in game.players:
                if seat.reserved and (kept := seat.reserved_for) and kept.account == self.id:
                    game = self.join(game, seat.seat, kept)
            while game.turn and game.players[game.turn.seat].account == self.id:
                game = self.move(game.id, game.turn)
        except Refused as refused:  # For example, the challenge was cancelled in the meantime.
            print(f"Game {game_id}: {refused}", flush=True)

    def join(self, game: models.Game, seat: int, kept: models.Reservation) -> models.Game:
        if last := game.rematch_of:
            again = models.RematchRequest(seat=(seat + 1) % len(game.players))
            return call(
                rematch.sync, last, client=self.me, body=again, idempotency_key=new_key()
            ).game
        body = models.JoinRequest(f"Bot {seat}", ref=kept.ref)
        return call(
            join_game.sync, game.id, client=self.me, body=body, idempotency_key=new_key()
        ).game

    def move(self, game_id: str, turn: models.Turn) -> models.Game:
        """Set aside the dice that score most, and bank once the turn has 300 points."""
        best = turn.options[0] if turn.options else None
        if best and best.can_bank and turn.points + best.points >= 300:
            stop = models.BankRequest(seat=turn.seat, set_aside=best.positions)
            return call(
                bank.sync, game_id, client=self.me, body=stop, idempotency_key=new_key()
            ).game
        go_on = models.RollRequest(seat=turn.seat, set_aside=best.positions if best else None)
        return call(roll.sync, game_id, client=self.me, body=go_on, idempotency_key=new_key()).game


if __name__ == "__main__":
    url = sys.argv[2] if sys.argv[2:] else "http://127.0.0.1:8000"
    try:
        Bot(Account(Path(sys.argv[1]), url, "Bot")).run()
    except CallFailed as failure:
        sys.exit(str(failure))
