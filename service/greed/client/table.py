"""One game, and the seats that a client plays in it."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from greed import wire
from greed.client import feeds
from greed.client.errors import ApiError

if TYPE_CHECKING:
    from greed.ai.position import Policy
    from greed.client.client import Client


class Table:
    """One game. Get it from `client.create_game`, `client.join` or `client.table`.

    Each move takes the request's fields as keywords, and returns the game. It supplies the
    credential, `seat`, `expected_version` and an idempotency key.

    Attributes:
        id: The game's id.
        game: The latest state that this table has seen.
        seats: The numbers of the seats that this table plays.
        tokens: Save these to come back with `client.table`. The service gives them only once.
        invite: What a friend needs to join. Only the table that created the game has it.
    """

    def __init__(
        self,
        client: "Client",
        game: wire.Game,
        tokens: Sequence[wire.SeatToken] = (),
        invite: str | None = None,
        seats_by_key: Sequence[int] = (),
    ) -> None:
        self.id = game.id
        self.game = game
        self.tokens = tuple(tokens)
        self.seats = tuple(each.seat for each in tokens) or tuple(seats_by_key)
        self.invite = invite
        self._client = client
        # The latest version that the caller has seen. `events` can take it past that of `game`.
        self._version = game.version

    def __repr__(self) -> str:
        return f"<Table {self.id}, {self.game.status}, seats {list(self.seats)}>"

    @property
    def is_my_turn(self) -> bool:
        return self.game.turn is not None and self.game.turn.seat in self.seats

    def refresh(self) -> wire.Game:
        """Read the game again, and return it."""
        return self._load()

    def wait_for_turn(self) -> bool:
        """Return True once one of this table's seats is on turn, or False once the game is over."""
        if self.game.version < self._version:
            self._load(retry_seconds=math.inf)
        while not self.is_my_turn and self.game.status != "finished":
            version, playing = self.game.version, self._playing_seats()
            if len(playing) == 1:
                self._load(seat=playing[0], wait=feeds.WAIT_SECONDS, retry_seconds=math.inf)
                if self.game.version == version:
                    feeds.pause_after_empty_poll()
            else:  # The service can wait for only one seat's turn, so wait for any event.
                read = partial(self._client.list_events, self.id, retry_seconds=math.inf)
                feeds.wait_for_event(read, version)
                self._load(retry_seconds=math.inf)
        return self.is_my_turn

    def roll(self, *, set_aside: Sequence[int] | None = None, **fields: Any) -> wire.Game:
        """Roll the dice that are left. With real dice, give the `faces` or `numbers` rolled."""
        return self._move("roll", set_aside=set_aside, **fields)

    def set_aside(self, positions: Sequence[int], **fields: Any) -> wire.Game:
        """Set aside the dice at these positions of the roll, without rolling or banking yet."""
        return self._move("set-aside", positions=positions, **fields)

    def bank(self, *, set_aside: Sequence[int] | None = None, **fields: Any) -> wire.Game:
        """Bank the turn's points. With dice on the table, say which to `set_aside` first."""
        return self._move("bank", set_aside=set_aside, **fields)

    def record(self, points: int, **fields: Any) -> wire.Game:
        """With real dice, enter the points of a whole turn, or 0 for a greed out."""
        return self._move("record", points=points, **fields)

    def correct(self, *, turn: int, points: int, **fields: Any) -> wire.Game:
        """With real dice, give new points to the earlier turn with this number."""
        return self._move("correct", turn=turn, points=points, **fields)

    def undo(self, **fields: Any) -> wire.Game:
        """With real dice, take back the latest step."""
        return self._move("undo", **fields)

    def resign(self, *, seat: int | None = None, **fields: Any) -> wire.Game:
        """Give up a seat. If this table plays several, name the `seat`."""
        if seat is None and len(self._playing_seats()) > 1:
            detail = "This table plays several seats. Say which `seat` resigns."
            raise ApiError("invalid_request", detail)
        # Other players' moves must not block a resignation. But someone who leaves a waiting game
        # does not mean to lose one that has just started.
        if self.game.status != "waiting":
            fields.setdefault("expected_version", None)
        return self._move("resign", seat=seat, **fields)

    def cancel(self) -> wire.Game:
        """End a game that has not started."""
        token = self.tokens[0].token if self.tokens else None
        return self._see(self._client.cancel_game(self.id, token=token).game)

    def rematch(self) -> "Table":
        """Take this table's seats in the rematch, and return the new game's table."""
        seats: Sequence[int | None] = self.seats or [None]
        tables = [self._client.rematch(self.id, seat=s, token=self._token_of(s)) for s in seats]
        tokens = [token for table in tables for token in table.tokens]
        return Table(self._client, tables[-1].game, tokens) if tokens else tables[-1]

    def play(self, policy: "Policy") -> wire.Game:
        """Play this table's seats to the end of the game, and return it.

        As in the arena, `policy` gets a `Position` at each choice, and returns a `Move`.
        """
        while self.wait_for_turn():
            self.play_turn(policy)
        return self.game

    def play_turn(self, policy: "Policy") -> wire.Game:
        """Like `play`, but only for the current turn. If that is not this table's, do nothing."""
        from greed.ai.bots import choose_move
        from greed.client.policies import position_in

        number = self.game.turn.number if self.game.turn else None
        while self.is_my_turn and (turn := self.game.turn) and turn.number == number:
            try:
                if turn.phase == "roll" and not turn.carry:
                    self.roll()
                else:
                    move = choose_move(position_in(self.game, self.log), policy)
                    extra = {"carry_over": True} if move.carry_over else {}
                    self._move(move.then, set_aside=move.set_aside, **extra)
            except ApiError as error:
                # A clock may have run out, or a rival resigned, while the policy was thinking.
                if error.code != "stale_version":
                    raise
        return self.game

    def events(self, after: int | wire.Event = 0) -> Iterator[wire.Event]:
        """Yield the game's events as they happen. See `Client.events`."""
        for event in self._client.events(self.id, after):
            self._version = max(self._version, event.version)
            yield event

    def follow(self, after: int | wire.Event = 0) -> Iterator[tuple[wire.Event, wire.Game]]:
        """Like `events`, but yield each event with the game just after it."""
        for event, game in self._client.follow(self.id, after):
            yield event, self._see(game)

    def log(self) -> wire.Log:
        return self._client.get_log(self.id)

    def hint(self) -> wire.Hint:
        """Return the legal moves of the seat on turn, best first."""
        return self._client.get_hint(self.id)

    def review(self) -> wire.Review:
        """Wait for the finished game's review, and return it."""
        return self._client.get_review(self.id)

    def _move(self, action: str, *, seat: int | None = None, **fields: Any) -> wire.Game:
        fields.setdefault("expected_version", self._version)
        if self.game.version < self._version:
            self._load()
        if seat is None:
            on_turn = [self.game.turn.seat] if self.game.turn and self.is_my_turn else []
            seat = next(iter(on_turn or self._playing_seats() or self.seats), None)
        fields.setdefault("token", self._token_of(seat))
        try:
            moved = self._client.move(self.id, action, seat=seat, **fields)
        except ApiError as error:
            if error.code == "stale_version":  # The caller needs the current game to move again.
                self._load()
            raise
        return self._see(moved.game)

    def _load(self, **query: Any) -> wire.Game:
        before = self._version
        game = self._client.get_game(self.id, **query)
        # An older game is out of date only if another thread has seen a newer one meanwhile.
        # Otherwise the service has been restored from a backup, and its game is the true one.
        if self._version == before:
            self.game, self._version = game, game.version
        return self._see(game)

    def _see(self, game: wire.Game) -> wire.Game:
        if game.version >= self.game.version:
            self.game = game
        self._version = max(self._version, game.version)
        return game

    def _playing_seats(self) -> list[int]:
        return [seat for seat in self.seats if not self.game.players[seat].resigned]

    def _token_of(self, seat: int | None) -> str | None:
        """Return the seat's token, or `None` if the client's key is to be sent."""
        return next((each.token for each in self.tokens if each.seat == seat), None)
