"""Plays a round robin on the server, and prints the league's table. It needs GREED_KEY.

A member is a person (`Ada=ACCOUNT_ID`), an AI level (`easy`), a bot's module and function
(`mine:play`), or a program ("node bot.js"). People are challenged, and this moves for the bots.
"""

import argparse
import contextlib
import json
import os
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import asdict
from itertools import combinations
from typing import Any
from uuid import uuid4

import httpx

from greed import FinalRound, Position, after_set_aside, legal_moves

PERSON = re.compile("(.+)=([0-9a-f]{32})")
LEVELS = ("easy", "normal", "optimal")
TURN_SECONDS = 120  # The server's clock deals with a person who joins and then leaves.


class League:
    def __init__(self, api: httpx.Client, label: str) -> None:
        self.api, self.label = api, label

    def run(self, members: list[str], join_seconds: float) -> None:
        # The table is complete when it has counted two more seats for each game with a winner.
        seats_due = sum(row["games"] for row in self.table())
        live = self.pair_all(members)
        if live:
            print(f"Follow the table at {self.api.base_url.join(f'../#league={min(live)}')}")
        unchecked, deadline = set(live), time.monotonic() + join_seconds
        after: dict[str, int] = {}
        while live:
            while unchecked and time.monotonic() > deadline:
                self.cancel_if_waiting(unchecked.pop())
            page = self.call("GET", "/account/notices", params={"wait": 1, **after})
            after = {"after": page["next_after"]}
            for notice in page["notices"]:
                if notice["game_id"] in live and notice["type"] == "your_turn":
                    self.play_turn(notice["game_id"], notice["seat"], bot=notice["ref"])
                elif notice["game_id"] in live and notice["type"] == "game_finished":
                    live.remove(notice["game_id"])
                    if self.call("GET", f"/games/{notice['game_id']}")["winner"] is not None:
                        seats_due += 2
        while sum(row["games"] for row in self.table()) < seats_due:
            time.sleep(1)

    def pair_all(self, members: list[str]) -> set[str]:
        """Create the games, or cancel them if the service refuses a member.

        People are paired first, because a game between two bots starts at once.
        """
        pairs = list(combinations(dict.fromkeys(members), 2))
        pairs.sort(key=lambda two: not any(map(PERSON.fullmatch, two)))
        games: set[str] = set()
        for two in pairs:
            try:
                games.add(self.pair(*two))
            except Refused as refusal:
                for game_id in games:
                    with contextlib.suppress(Refused):
                        self.call("POST", f"/games/{game_id}/cancel")
                raise Refused(f"Cannot pair {' with '.join(two)}. {refusal}") from None
        return games

    def pair(self, *members: str) -> str:
        body = {"players": list(map(seat_for, members)), "turn_seconds": TURN_SECONDS}
        return str(self.call("POST", "/games", json=body | {"league": self.label})["game"]["id"])

    def cancel_if_waiting(self, game_id: str) -> None:
        try:
            game = self.call("POST", f"/games/{game_id}/cancel")["game"]
        except Refused:  # It has started, or has been declined.
            return
        absent = [p["reserved_for"]["name"] for p in game["players"] if p.get("reserved")]
        print(f"Cancelled a game, because {' and '.join(absent)} did not join.", flush=True)

    def play_turn(self, game_id: str, seat: int, bot: str) -> None:
        path = f"/games/{game_id}"
        game = self.call("GET", path)
        try:
            while game["turn"] and game["turn"]["seat"] == seat:
                then, dice = ask(bot, position_in(game)) if game["turn"]["roll"] else ("roll", None)
                route = {"roll": f"{path}/roll", "bank": f"{path}/bank"}[then]
                game = self.call("POST", route, json={"seat": seat, "set_aside": dice})["game"]
        except httpx.HTTPError:  # That is not the bot's fault.
            raise
        except Exception as error:  # As in the arena, a bot that fails or cheats loses that game.
            print(f"{bot} forfeits a game: {error!r}", flush=True)
            with contextlib.suppress(Refused):
                self.call("POST", f"{path}/resign", json={"seat": seat})

    def table(self) -> Any:
        query = {"league": self.label, "limit": 100}
        return self.call("GET", "/account/standings", params=query)["standings"]

    def call(self, method: str, path: str, **options: Any) -> Any:
        """Wait out a rate limit or an outage. With its key, a repeated request acts only once."""
        once = {"Idempotency-Key": str(uuid4())}
        request = self.api.build_request(method, path, headers=once, **options)
        while pause := (reply := self.api.send(request)).headers.get("Retry-After"):
            time.sleep(float(pause))
        if reply.status_code in (409, 422):
            raise Refused(reply.json()["detail"])
        return reply.raise_for_status().json()


class Refused(Exception):
    pass


def seat_for(member: str) -> dict[str, str]:
    if person := PERSON.fullmatch(member):
        return {"kind": "open", "name": person[1], "account": person[2]}
    if member in LEVELS:
        return {"kind": "ai", "level": member}
    return {"kind": "human", "name": member[:40], "ref": member}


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


def position_in(game: Any) -> Position:
    turn, final = game["turn"], game["final_round"]
    scores = tuple(player["score"] for player in game["players"])
    final = final and FinalRound(final["opened_by"], tuple(final["seats_left"]))
    return Position(scores, turn["seat"], turn["points"], tuple(turn["roll"]), final_round=final)


def ask(bot: str, position: Position) -> tuple[str, Any]:
    """Return the bot's move: `roll` or `bank`, and the dice that it sets aside."""
    if not is_program(bot):
        move = pkgutil.resolve_name(bot)(position)
        return move.then, move.set_aside
    moves = []
    for move in legal_moves(position):
        kept = after_set_aside(position, move)
        moves.append(asdict(move) | {"turn_points": kept.turn_points, "dice_left": kept.dice_left})
    line = json.dumps(asdict(position) | {"legal_moves": moves}) + "\n"
    answer = json.loads(
        subprocess.check_output(shlex.split(bot), input=line, text=True, timeout=10)
    )
    return answer["then"], answer["set_aside"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("label")
    parser.add_argument("members", nargs="+", type=check)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument(
        "--join-seconds", type=float, default=600, help="how long people have to join"
    )
    sys.path.insert(0, "")  # Bots are imported from the current folder.
    given = parser.parse_args()
    if not (secret := os.environ.get("GREED_KEY", "").strip()):
        sys.exit("Set GREED_KEY to an account's key. POST /v1/accounts creates one.")
    key = {"Authorization": f"Bearer {secret}"}
    league = League(httpx.Client(base_url=f"{given.url}/v1", headers=key, timeout=40), given.label)
    try:
        league.run(given.members, given.join_seconds)
    except Refused as refusal:
        sys.exit(str(refusal))
    except httpx.HTTPError as error:
        sys.exit(f"Check the URL {given.url} and GREED_KEY. {error}")
    print(f"{'player':20} games  wins  mistakes")
    for row in league.table():
        cost = "" if row["mistakes"] is None else f"{row['mistakes']:.1%}"
        cost += "" if row["mistakes_margin"] is None else f" +/- {row['mistakes_margin']:.1%}"
        cost += " (provisional)" if row["provisional"] else ""
        name = row["display_name"] or row["level"] or "(deleted)"
        print(f"{name:20} {row['games']:5} {row['wins']:5}  {cost}")


if __name__ == "__main__":
    main()
