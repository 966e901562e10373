"""From an action to its events, or a refusal. People, AI seats, clocks and replay all come here."""

from typing import NamedTuple, assert_never

from greed.rules import events as ev
from greed.rules import limits, refusals
from greed.rules.actions import (
    Action,
    Bank,
    Cancel,
    Correct,
    Create,
    Expire,
    Extend,
    Join,
    Move,
    NewPlayer,
    Play,
    Record,
    Resign,
    Roll,
    SetAside,
    Undo,
)
from greed.rules.corrections import correction_event
from greed.rules.dice import Dice
from greed.rules.evolve import evolve
from greed.rules.faces import DICE
from greed.rules.gaps import extension
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY
from greed.rules.real_dice import check_may_enter, entered_faces, recorded_points_error
from greed.rules.scoring import greeds_out, score
from greed.rules.seating import check_newcomer, check_setup, seat_for, seat_players
from greed.rules.state import Game, Reason, Turn
from greed.rules.undo import undo_event

# A set-aside, the three events that can follow it, and game_finished must always fit.
_LAST_SAFE_VERSION = limits.MAX_EVENTS - 5


class Decision(NamedTuple):
    """New entries for the log, and the game after them."""

    game: Game
    entries: list[ev.Entry]


def create(game_id: str, setup: Create, dice: Dice, now: int) -> Decision:
    check_setup(setup)
    created = ev.GameCreated(
        game_id,
        seat_players(setup.players),
        setup.rules,
        setup.turn_seconds,
        setup.public,
        dice.commitment(),
        setup.seeded,
        setup.host,
        setup.rematch_of,
        setup.real_dice,
        setup.start,
        setup.league,
    )
    entry = ev.Entry(1, now, created)
    draft = _Draft(evolve(None, entry), dice, now)
    draft.start_if_full()
    return Decision(draft.game, [entry, *draft.entries])


def decide(game: Game, action: Action, dice: Dice, now: int) -> Decision:
    """Return the action's events, or raise a Refusal.

    The audit decides stored games again, so an old game must always get the same events.
    """
    # Times in a log never run backwards.
    draft = _Draft(game, dice, max(now, game.updated_at))
    if not isinstance(action, Expire | Extend):
        check_unfinished(game)
        draft.check_in_time()
    match action:
        case Play():
            draft.play(action.seat, action.move)
        case Join():
            draft.join(action)
        case Cancel():
            draft.cancel(action.declined_by)
        case Expire():
            draft.expire()
        case Extend():
            draft.extend(action)
        case _:
            assert_never(action)
    # A set-aside may be sent alone or with the next roll or bank. Both ways must give the same
    # log, so the limit on events never ends a game between the two.
    only_set_aside = isinstance(action, Play) and isinstance(action.move, SetAside)
    if draft.entries and not only_set_aside:
        draft.finish_if_too_long()
    return Decision(draft.game, draft.entries)


def check_unfinished(game: Game) -> None:
    if game.status == "finished":
        raise refusals.GameIsFinished("The game is over. Create a new one to play again.")


def current_turn(game: Game) -> Turn:
    check_unfinished(game)
    if game.turn is None:
        raise refusals.GameNotStarted("The game starts when its open seats are taken.")
    return game.turn


class _Draft:
    """One decision in the making: each event is folded in before the next is chosen."""

    def __init__(self, game: Game, dice: Dice, now: int) -> None:
        self.game = game
        self.entries: list[ev.Entry] = []
        self._dice = dice
        self._now = now

    def check_in_time(self) -> None:
        if not self.game.is_overdue(self._now):
            return
        if self.game.turn and self.game.turn.deadline is not None:
            raise refusals.NotYourTurn("Too late: the turn's deadline has passed.")
        raise refusals.GameIsFinished(f"The game had no move for {limits.IDLE_DAYS} days.")

    def play(self, seat: int, move: Move) -> None:
        match move:
            case Roll():
                self.roll(seat, move)
            case Bank():
                self.bank(seat, move)
            case SetAside():
                self.set_aside(seat, move.positions, "positions")
            case Resign():
                self.resign(seat)
            case Record():
                self.record_turn(seat, move.points)
            case Undo():
                check_may_enter(self.game, seat)
                self._record(undo_event(self.game, seat, move.earlier))
            case Correct():
                check_may_enter(self.game, seat)
                refusals.refuse_if_wrong("points", recorded_points_error(move.points))
                self._record(correction_event(self.game, current_turn(self.game), move))
            case _:
                assert_never(move)

    def join(self, action: Join) -> None:
        seat = seat_for(self.game, action)
        others = [player for player in self.game.players if player.seat != seat]
        check_newcomer(NewPlayer("human", action.name, action.ref, None, action.account), others)
        self._record(ev.PlayerJoined(seat, action.name, action.ref, action.account))
        self.start_if_full()

    def cancel(self, declined_by: int | None) -> None:
        if self.game.status != "waiting":
            raise refusals.GameHasStarted("It is too late to cancel. A player can still resign.")
        if declined_by is not None and declined_by not in self.game.named_challenges():
            raise refusals.InvalidRequest(
                "Nobody is challenged there by name.", field="declined_by"
            )
        self._finish(None, "cancelled", declined_by)

    def start_if_full(self) -> None:
        if all(player.kind != "open" for player in self.game.players):
            self._record(ev.GameStarted())
            self._start_turn(self.game.start.seat if self.game.start else 0, 1)

    def set_aside(self, seat: int, positions: tuple[int, ...], field: str) -> None:
        turn = self._turn_of(seat)
        if turn.roll is None:
            advice = "Roll first." if turn.phase == "roll" else "Roll again or bank."
            raise refusals.WrongPhase(f"There is no new roll to set dice aside from. {advice}")
        if len(set(positions)) < len(positions):
            raise refusals.InvalidRequest("Must not repeat a position.", field=field)
        if positions and not 0 <= min(positions) <= max(positions) < len(turn.roll):
            raise refusals.InvalidRequest(
                f"Positions in this roll run from 0 to {len(turn.roll) - 1}.", field=field
            )
        faces = tuple([turn.roll[position] for position in positions])
        points = score(faces, self.game.rules.scorer)
        if points is None:
            raise refusals.NotScoring(
                f"Every die set aside must score, and [{', '.join(faces)}] is not a scoring set. "
                "Choose one of turn.options.",
                field=field,
            )
        self._record(ev.DiceSetAside(seat, positions, faces, points, turn.points + points))

    def roll(self, seat: int, move: Roll) -> None:
        if move.nonce is not None:
            refusals.refuse_if_wrong("nonce", limits.nonce_error(move.nonce))
        turn = self._set_aside_first(seat, move)
        if move.carry_over:
            turn = self._take_carry(turn)
        nonce = self.game.nonce if move.nonce is None else move.nonce
        entered = entered_faces(self.game, turn, move)
        faces = entered or self._dice.roll(self.game.rolls, nonce, turn.dice_left)
        hot = turn.dice_left == DICE and bool(turn.kept)
        self._record(ev.DiceRolled(turn.seat, faces, hot, nonce, entered is not None))
        if greeds_out(faces, self.game.rules.scorer):
            self._greed_out(turn)

    def bank(self, seat: int, move: Bank) -> None:
        turn = self._set_aside_first(seat, move)
        if turn.phase == "roll":
            raise refusals.WrongPhase("There is nothing to bank yet. Roll first.")
        if self.game.rules.must_roll(turn.dice_left):
            raise refusals.MustRoll(
                "All six dice are set aside, so the house rules say that you must roll again."
            )
        self._bank(turn, turn.points)

    def record_turn(self, seat: int, points: int) -> None:
        check_may_enter(self.game, seat)
        turn = self._turn_of(seat)
        refusals.refuse_if_wrong("points", recorded_points_error(points))
        if points and turn.phase != "roll":
            raise refusals.WrongPhase(
                "A whole turn is recorded before its first roll. Play this turn on, or undo to "
                "its start."
            )
        if turn.phase == "set_aside":
            raise refusals.WrongPhase(
                "The latest roll scores. Set dice aside from it first, or undo it."
            )
        self._record(ev.TurnRecorded(seat, points))
        if points:
            self._bank(turn, points)
        else:
            self._greed_out(turn)

    def resign(self, seat: int) -> None:
        self._check_seat(seat)
        turn = self.game.turn
        if turn is None:
            self._record(ev.PlayerLeft(seat))
        else:
            points_lost = turn.points if turn.seat == seat else 0
            self._record(ev.PlayerResigned(seat, "resigned", points_lost))
            self._play_on(turn)

    def expire(self) -> None:
        if not self.game.is_overdue(self._now):
            return
        turn = self.game.turn
        if turn is None or turn.deadline is None:
            self._finish(None, "abandoned")
            return
        self._record(ev.TurnTimedOut(turn.seat, turn.points))
        if self.game.players[turn.seat].timeouts >= limits.TIMEOUTS_TO_RESIGN:
            self._record(ev.PlayerResigned(turn.seat, "timed_out", 0))
        self._play_on(turn)

    def extend(self, gap: Extend) -> None:
        self._record(extension(self.game, gap, self._now))

    def finish_if_too_long(self) -> None:
        room_for_penalty = 1 if self.game.rules.greed_out_penalty else 0
        too_long = self.game.version + room_for_penalty > _LAST_SAFE_VERSION
        if too_long and self.game.status != "finished":
            self._finish(None, "too_long")

    def _record(self, event: ev.Event) -> None:
        entry = ev.Entry(self.game.version + 1, self._now, event)
        self.entries.append(entry)
        self.game = evolve(self.game, entry)

    def _check_seat(self, seat: int) -> None:
        players = self.game.players
        if not 0 <= seat < len(players) or players[seat].kind == "open":
            raise refusals.InvalidRequest("Nobody sits there.", field="seat")
        if players[seat].resigned:
            raise refusals.AlreadyResigned("This seat has resigned and takes no more turns.")

    def _turn_of(self, seat: int) -> Turn:
        turn = current_turn(self.game)
        self._check_seat(seat)
        if turn.seat != seat:
            raise refusals.NotYourTurn(f"Seat {turn.seat} is on turn. Wait for seat {seat}'s turn.")
        return turn

    def _set_aside_first(self, seat: int, move: Roll | Bank) -> Turn:
        """Set aside any dice that came with the move. Return the turn, ready to roll or bank."""
        if move.set_aside is not None:
            self.set_aside(seat, move.set_aside, "set_aside")
        turn = self._turn_of(seat)
        if turn.phase == "set_aside":
            raise refusals.WrongPhase(
                "Set dice aside from the latest roll first: send one of turn.options as set_aside."
            )
        return turn

    def _take_carry(self, turn: Turn) -> Turn:
        if not self.game.rules.carry_over:
            raise refusals.InvalidRequest(
                "This game does not have the house rule `carry_over`.", field="carry_over"
            )
        if turn.carry is None:
            raise refusals.WrongPhase(
                "No carry-over is on offer. There is one only after a bank, until the first roll."
            )
        self._record(ev.CarriedOver(turn.seat, turn.carry.points, turn.carry.dice_left))
        return current_turn(self.game)

    def _bank(self, turn: Turn, points: int) -> None:
        if points < (least := self.game.least_bank(turn.seat)):
            raise refusals.BankTooSmall(
                f"The house rules ask for at least {least} and this turn has {points}. Roll again."
            )
        rules, total = self.game.rules, self.game.players[turn.seat].score + points
        self._record(ev.TurnBanked(turn.seat, points, total))
        if total >= rules.target and rules.first_to_target:
            self._finish(turn.seat, "reached_target")
            return
        if total >= rules.target and self.game.final_round is None:
            self._record(ev.FinalRoundStarted(turn.seat))
        self._play_on(turn)

    def _greed_out(self, turn: Turn) -> None:
        self._record(ev.GreededOut(turn.seat, turn.points))
        player = self.game.players[turn.seat]
        if player.greed_outs == GREED_OUTS_TO_PENALTY:
            paid = min(self.game.rules.greed_out_penalty, player.score)
            self._record(ev.PenaltyPaid(turn.seat, paid, player.score - paid))
        self._play_on(turn)

    def _play_on(self, last: Turn) -> None:
        """Finish the game if it is decided, or else start the next turn if `last` has ended."""
        game = self.game
        if len(game.contenders()) == 1:
            self._finish(game.leader(), "last_player")
        elif game.final_round and not game.final_round.seats_left:
            self._finish(game.leader(), "highest_score")
        elif game.turn is None:
            self._start_turn(game.seats_after(last.seat)[0], last.number + 1)

    def _start_turn(self, seat: int, number: int) -> None:
        seconds = self.game.turn_seconds if self.game.players[seat].kind == "human" else None
        self._record(ev.TurnStarted(seat, number, seconds and self._now + seconds * 1000))

    def _finish(self, winner: int | None, reason: Reason, declined_by: int | None = None) -> None:
        scores = tuple(player.score for player in self.game.players)
        self._record(ev.GameFinished(winner, scores, reason, self._dice.reveal(), declined_by))
