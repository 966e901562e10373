"""Plays a round robin on the server, and prints the league's table. It needs GREED_KEY.

A member is a person (`Ada=ACCOUNT_ID`), an AI level (`easy`), a bot's module and function
(`mine:play`), or a program ("node bot.js"). People are challenged, and this moves for the bots.
The server holds all the state, so running it again plays only the games that are missing.
"""

import argparse
import json
import os
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from dataclasses import asdict
from functools import partial
from itertools import combinations

from greed import ApiError, Client, Move, Position, after_set_aside, legal_moves, wire

PERSON = re.compile("(.+)=([0-9a-f]{32})")
LEVELS = ("easy", "normal", "optimal")
TURN_SECONDS = 120  # The server's clock deals with a person who joins and then leaves.
COUNTING_SECONDS = 20  # How long to wait for a worker to count one more game in the table.


class League:
    def __init__(self, client: Client, label: str) -> None:
        self.client, self.label = client, label
        host = client.get_account().id
        self.games = {
            game.id: game
            for game in client.account_games(limit=100)
            if (game.league, game.host) == (label, host) and game.reason != "cancelled"
        }

    def pair(self, members: list[str], rounds: int) -> None:
        """Create the games that the league lacks. Who starts changes from round to round.

        People are paired first, because a game between two bots starts at once, and could not be
        cancelled if the service then refused a person's id.
        """
        played = Counter(frozenset(map(member_in, game.players)) for game in self.games.values())
        pairs = combinations(dict.fromkeys(members), 2)
        for two in sorted(pairs, key=lambda two: not any(map(PERSON.fullmatch, two))):
            has_person = any(map(PERSON.fullmatch, two))
            for number in range(played[frozenset(map(identity_of, two))], rounds):
                try:
                    table = self.client.create_game(
                        players=[seat_for(member) for member in (two[::-1] if number % 2 else two)],
                        turn_seconds=TURN_SECONDS if has_person else None,
                        league=self.label,
                    )
                except ApiError as error:
                    self.cancel_challenges()
                    sys.exit(f"Cannot pair {' with '.join(two)}. {error.detail}")
                self.games[table.id] = table.game

    def cancel_challenges(self) -> None:
        for game_id in [game.id for game in self.games.values() if game.status == "waiting"]:
            try:
                game = self.client.cancel_game(game_id).game
            except ApiError:  # It has started, or has been declined.
                continue
            absent = [each.reserved_for.name or "" for each in game.players if each.reserved_for]
            print(f"Cancelled a game, because {' and '.join(absent)} did not join.", flush=True)

    def play_out(self) -> None:
        """Move for the bots until every game has finished."""
        live = {game.id for game in self.games.values() if game.status != "finished"}
        live = {game_id for game_id in live if self.play_in(game_id)}
        notices = self.client.notices()
        while live:
            game_id = next(notices).game_id
            if game_id in live and not self.play_in(game_id):
                live.remove(game_id)

    def play_in(self, game_id: str) -> bool:
        """Make the moves that are due from bots, and return whether the game goes on."""
        table = self.client.table(game_id)
        while table.is_my_turn and (turn := table.game.turn):
            bot = table.game.players[turn.seat].ref
            if bot is None:  # The organiser is playing in person.
                break
            try:
                table.play_turn(partial(ask, bot))
            except Exception as error:  # As in the arena, a bot that fails or cheats loses.
                if isinstance(error, ApiError) and error.status not in (409, 422):
                    raise  # That is not the bot's fault.
                print(f"{bot} forfeits a game: {error!r}", flush=True)
                if table.refresh().status == "playing":
                    table.resign(seat=turn.seat)
        self.games[game_id] = table.game
        return table.game.status != "finished"

    def table(self) -> list[wire.Standing]:
        """Return the table once it has counted every result, or has stopped growing."""
        seats_due = 2 * sum(game.winner is not None for game in self.games.values())
        counted, until = -1, 0.0
        while True:
            rows = list(self.client.standings(league=self.label))
            if (seats := sum(row.games for row in rows)) > counted:
                counted, until = seats, time.monotonic() + COUNTING_SECONDS
            if seats >= seats_due or time.monotonic() > until:
                return rows
            time.sleep(0.5)


def seat_for(member: str) -> dict[str, str]:
    if person := PERSON.fullmatch(member):
        return {"kind": "open", "name": person[1], "account": person[2]}
    if member in LEVELS:
        return {"kind": "ai", "level": member}
    return {"kind": "human", "name": member[:40], "ref": member}


def identity_of(member: str) -> str:
    """Return a person's account id, or else the member as it was typed."""
    return person[2] if (person := PERSON.fullmatch(member)) else member


def member_in(seat: wire.Player) -> str | None:
    """Return the identity of the member who has this seat, or for whom it is reserved."""
    if seat.reserved_for:
        return seat.reserved_for.account
    return seat.level or seat.ref or seat.account


def check(member: str) -> str:
    """Refuse a mistyped member now, or its forfeits would stay in the league's table."""
    if PERSON.fullmatch(member) or member in LEVELS:
        return member
    try:
        if not is_program(member):
            if not callable(pkgutil.resolve_name(member)):
                raise TypeError("It is not a function")
        elif not shutil.which(program := shlex.split(member)[0]):
            raise FileNotFoundError(f"There is no program {program}")
    except Exception as error:  # Importing a bot runs its code, which may raise anything.
        raise argparse.ArgumentTypeError(
            f"{member} is not NAME=ACCOUNT_ID, an AI level or a bot that can be run. {error}"
        ) from None
    return member


def is_program(bot: str) -> bool:
    return " " in bot or "/" in bot


def ask(bot: str, position: Position) -> Move:
    if not is_program(bot):
        chosen: Move = pkgutil.resolve_name(bot)(position)
        return chosen
    moves = []
    for move in legal_moves(position):
        kept = after_set_aside(position, move)
        moves.append(asdict(move) | {"turn_points": kept.turn_points, "dice_left": kept.dice_left})
    line = json.dumps(asdict(position) | {"legal_moves": moves}) + "\n"
    # In a session of its own, the program is not stopped by Ctrl-C, which would forfeit its game.
    answer = json.loads(
        subprocess.check_output(
            shlex.split(bot), input=line, text=True, timeout=10, start_new_session=True
        )
    )
    return Move(answer["set_aside"], answer["then"])


def run(league: League, members: list[str], rounds: int, join_seconds: float) -> None:
    deadline = threading.Timer(join_seconds, league.cancel_challenges)
    deadline.daemon = True
    try:
        league.pair(members, rounds)
        if league.games:
            print(
                f"Follow the table at {league.client.url}/#league={min(league.games)}", flush=True
            )
        deadline.start()
        league.play_out()
    except KeyboardInterrupt:
        print("\nFinishing the games that have started. Ctrl-C again leaves them.", flush=True)
        league.cancel_challenges()
        league.play_out()
    deadline.cancel()

    print(f"{'player':20} games  wins  mistakes")
    for row in league.table():
        cost = "" if row.mistakes is None else f"{row.mistakes:.1%}"
        cost += "" if row.mistakes_margin is None else f" +/- {row.mistakes_margin:.1%}"
        cost += " (provisional)" if row.provisional else ""
        name = row.display_name or row.level or "(deleted)"
        print(f"{name:20} {row.games:5} {row.wins:5}  {cost}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("label")
    parser.add_argument("members", nargs="+", type=check)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--rounds", type=int, default=1, help="how many games each pair has in all")
    parser.add_argument(
        "--join-seconds", type=float, default=600, help="how long people have to join"
    )
    sys.path.insert(0, "")  # Bots are imported from the current folder.
    given = parser.parse_args()
    if not (key := os.environ.get("GREED_KEY", "").strip()):
        sys.exit("Set GREED_KEY to an account's key. POST /v1/accounts creates one.")
    try:
        with Client(given.url, key) as client:
            run(League(client, given.label), given.members, given.rounds, given.join_seconds)
    except ApiError as error:
        sys.exit(f"Check the URL {given.url} and GREED_KEY. {error.detail}")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to go on from here.")


if __name__ == "__main__":
    main()
