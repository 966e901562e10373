"""Running a game's clocks, which the handler does before every command."""

from greed.eventstore.aggregate import Change
from greed.games.aggregate import GameChange, GameCommand, GameStream
from greed.rules.commands import Expire
from greed.rules.decide import decide


class RunClocks(GameCommand):
    def decide(self, stream: GameStream, now: int) -> GameChange | None:
        if not stream.state.is_overdue(now):
            return None
        return Change(*decide(stream.state, Expire(), stream.secrets.secret_dice(), now))
