"""Accepts every challenge, and follows all its games with one long poll: bot.py FILE [URL]

It saves its key and its place in the notices to FILE. The service stores everything else.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

from greed import ApiError, Client, Move, Position, after_set_aside, legal_moves


def policy(position: Position) -> Move:
    """Set aside the dice that score most, and bank once the turn has 300 points."""
    moves = legal_moves(position)
    if moves[0].then == "bank" and after_set_aside(position, moves[0]).turn_points < 300:
        return moves[1]
    return moves[0]


class Bot:
    def __init__(self, client: Client, file: Path) -> None:
        self.client, self.file = client, file
        if not file.exists():
            client.key = client.create_account(name="Bot").key
            self.save(after=0)
        saved = json.loads(file.read_text())
        client.key, self.after = saved["key"], saved["after"]
        self.id = client.get_account().id

    def run(self) -> None:
        print(f"Challenge the account {self.id}", flush=True)
        while True:
            try:
                for notice in self.client.notices(self.after):
                    if notice.type in ("challenged", "your_turn"):
                        self.act_in(notice.game_id)
                    self.save(notice.number)
            except ApiError as error:
                if error.next_after is None:
                    raise
                # Some notices expired before they were read, so look at the games themselves.
                for waiting_for_us in ({"asked": True}, {"on_turn": True}):
                    for game in list(self.client.account_games(**waiting_for_us)):
                        self.act_in(game.id)
                self.save(error.next_after)

    def act_in(self, game_id: str) -> None:
        """Fetch the game, then join or move. An old or repeated notice therefore does no harm."""
        try:
            table = self.client.table(game_id)
            game = table.game
            for player in game.players if game.status == "waiting" else ():
                if not (player.reserved_for and player.reserved_for.account == self.id):
                    continue
                if game.rematch_of:  # Name the seat in the previous game, which was one later.
                    self.client.rematch(game.rematch_of, seat=(player.seat + 1) % len(game.players))
                else:
                    ref = player.reserved_for.ref
                    self.client.join(game_id, name=f"Bot {player.seat}", ref=ref)
            table.play_turn(policy)  # A seat that was just taken gets a notice of its own.
        except ApiError as error:
            if error.retry_after is not None:  # Keep the notice, so that a restart acts on it.
                raise
            print(f"Game {game_id}: {error}", flush=True)  # It may have been cancelled meanwhile.

    def save(self, after: int) -> None:
        self.after = after
        draft = self.file.with_name(f"{self.file.name}.new")
        draft.touch(0o600)
        draft.write_text(json.dumps({"key": self.client.key, "after": after}))
        draft.replace(self.file)


if __name__ == "__main__":
    url = sys.argv[2] if sys.argv[2:] else "http://127.0.0.1:8000"
    try:
        with Client(url, retry_seconds=600) as client, suppress(KeyboardInterrupt):
            Bot(client, Path(sys.argv[1])).run()
    except ApiError as error:
        sys.exit(str(error))
