"""Many clients that play and watch through any node, retry as the API advises, and keep notes."""

import json
import random
import threading
import time
import uuid
from collections import Counter

import httpx

from tests.faults.history import Breach, History
from tests.support.client import ADA, AI, BOB, OPEN

_OPTIMAL = {"kind": "ai", "level": "optimal"}
_TABLES = [
    [ADA, AI],
    [_OPTIMAL, ADA],
    [ADA, OPEN],
    [OPEN, AI, OPEN],
    [ADA, BOB, AI],
    [AI, {"kind": "ai", "level": "easy"}],
]
_PAUSE_SECONDS = 0.1
_ACCOUNTS = 4


class Surprise(Exception):
    """An answer that a service which loses nothing could not have given."""


class Conflict(Surprise):
    """A 409. After a failover, it may answer a client that had read an unacknowledged move."""


class Crowd:
    """Each client plays one game after another, until `finish`. Webhooks go to `receiver`.

    With `failovers`, a client that gets a conflict reads its game again, as the manual advises.
    """

    def __init__(
        self,
        urls,
        seed,
        clients,
        discard=0.1,
        think=0.25,
        target=1000,
        receiver=None,
        failovers=False,
    ):
        self.urls, self.receiver, self.failovers = urls, receiver, failovers
        self.discard, self.think, self.target = discard, think, target
        self.histories = {}
        self.surprises = []
        self.counts = Counter()
        self.closing, self.given_up = threading.Event(), threading.Event()
        self.accounts, self._signing_up = [], threading.Lock()
        self._lock = threading.Lock()
        self._threads = []
        self._http = httpx.Client(
            trust_env=False, timeout=30, limits=httpx.Limits(max_connections=None)
        )
        for number in range(clients):
            self._spawn(self._keep_playing, random.Random(f"{seed}:{number}"), number)

    def finish(self, seconds=120):
        """Lets the games under way end. The limit only keeps a stuck game from hanging the run."""
        self.closing.set()
        until = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(0, until - time.monotonic()))
        self.given_up.set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.finish(0)
        self._http.close()

    def _spawn(self, job, *arguments):
        def run():
            try:
                job(*arguments)
            except Exception as error:
                self.surprises.append(Breach("surprise", "", repr(error)))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self._threads.append(thread)

    def _count(self, what):
        with self._lock:
            self.counts[what] += 1

    def _keep_playing(self, chance, number):
        while True:
            # A game's choices have a seed of their own, so retries in one do not shift the next.
            self._play(random.Random(chance.random()), _TABLES[number % len(_TABLES)])
            number += 1
            if self.closing.is_set():
                return

    def _play(self, chance, players):
        """Two games in three are an account's, and half of those challenge another."""
        host, guest = (
            chance.sample(self._accounts(chance), 2) if chance.random() < 2 / 3 else ({}, {})
        )
        asked = {"account": guest["id"]} if guest and chance.random() < 0.5 else {}
        seats = [
            p | asked | {"ref": f"{n}"} if p is OPEN and asked else p for n, p in enumerate(players)
        ]
        table = {"players": seats, "rules": {"target": self.target}}
        table |= {"public": chance.random() < 0.5}
        created = self._change(chance, "/v1/games", table, host.get("key"))
        game, history = created["game"], self._follow(chance, created["game"], OPEN in players)
        credentials = _credentials(chance, created, host)
        for seat in (seat for seat, player in enumerate(players) if player is OPEN):
            body = {"name": f"Guest {seat}", "ref": f"{seat}", "invite": created["invite"]}
            seated = self._change(chance, f"/v1/games/{game['id']}/join", body, guest.get("key"))
            game, credentials = seated["game"], credentials | _credentials(chance, seated, guest)
            history.joined.append((seat, body["name"]))
        self._play_out(chance, game, credentials)
        if credentials and chance.random() < 0.2:
            self._play_again(chance, game, credentials)

    def _accounts(self, chance):
        with self._signing_up:
            while len(self.accounts) < _ACCOUNTS:
                created = self._change(chance, "/v1/accounts", {"name": "Club"})
                self.accounts.append({"id": created["account"]["id"], "key": created["key"]})
                if self.receiver:
                    self._set_webhook(chance, self.accounts[-1])
        return self.accounts

    def _set_webhook(self, chance, account):
        webhook = {"url": f"{self.receiver.url}/{account['id']}", "secret": self.receiver.secret}
        headers = {"Authorization": f"Bearer {account['key']}"}
        self._ask(chance, "PUT", "/v1/account/webhook", json=webhook, headers=headers)

    def _follow(self, chance, game, always=False):
        self.histories[game["id"]] = history = History(game["fairness"]["commitment"])
        if chance.random() < 0.5 or always:
            history.viewings.append(seen := [])
            self._spawn(
                self._watch, random.Random(chance.random()), f"/v1/games/{game['id']}", seen
            )
        return history

    def _play_again(self, chance, last, credentials):
        tokens = {}
        for seat, credential in credentials.items():
            seated = self._change(
                chance, f"/v1/games/{last['id']}/rematch", {"seat": seat}, credential
            )
            game, [given] = seated["game"], seated["tokens"]
            if tokens:
                self.histories[game["id"]].joined.append(
                    (given["seat"], game["players"][given["seat"]]["name"])
                )
            else:
                self._follow(chance, game)
            tokens[given["seat"]] = given["token"]
        self._count("rematches")
        self._play_out(chance, game, tokens)

    def _play_out(self, chance, game, tokens):
        path, history = f"/v1/games/{game['id']}", self.histories[game["id"]]
        while turn := game["turn"]:
            if turn["seat"] not in tokens:
                game = self._ask(chance, "GET", path, params={"wait": 5})
                continue
            time.sleep(chance.uniform(0, 2 * self.think))
            action, body = _move(turn)
            body["seat"] = turn["seat"]
            if chance.random() < 0.5:  # The other half has only its key to keep it from doubling.
                body["expected_version"] = game["version"]
            try:
                moved = self._change(chance, f"{path}/{action}", body, tokens[turn["seat"]])
            except Conflict:
                if not self.failovers:
                    raise
                self._count("games read again after a conflict")
                game = self._ask(chance, "GET", path)
                continue
            history.acknowledged += moved["events"]
            game = moved["game"]
            self._count("moves")

    def _change(self, chance, path, body, token=None):
        """Now and then acts as if the reply never came, and so can compare it with the repeat."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        first = self._ask(chance, "POST", path, json=body, headers=headers)
        if chance.random() < self.discard:
            self._count("HTTP replies dropped")
            time.sleep(chance.uniform(0, 2 * self.think))
            try:
                again = self._ask(chance, "POST", path, json=body, headers=headers)
            except Conflict as conflict:
                again = conflict
            if again != first:
                raise Surprise(f"{path} gave {first}, and then {again}")
        return first

    def _ask(self, chance, method, path, **request):
        first = chance.randrange(len(self.urls()))
        for attempt in self._attempts():
            urls = self.urls()
            try:
                reply = self._http.request(
                    method, urls[(first + attempt) % len(urls)] + path, **request
                )
            except httpx.TransportError:
                self._count("retries after a broken connection")
                continue
            if reply.is_success:
                return reply.json()
            self._must_be_an_outage(reply)
            self._count("retries after a 503")
        return None

    def _watch(self, chance, path, seen):
        """Hangs up every few events as well, to resume on whichever node comes next."""
        for _ in self._attempts():
            url, leave_at = chance.choice(self.urls()), len(seen) + chance.randint(5, 40)
            headers = {"Last-Event-ID": str(seen[-1]["version"])} if seen else {}
            try:
                with self._http.stream("GET", f"{url}{path}/stream", headers=headers) as reply:
                    if reply.status_code == 204 or (self.failovers and reply.status_code == 409):
                        return
                    if reply.status_code != 200:
                        self._must_be_an_outage(reply)
                        continue
                    self._count("streams resumed" if seen else "streams opened")
                    for line in reply.iter_lines():
                        if line.startswith("data: "):
                            seen.append(json.loads(line.removeprefix("data: ")))
                        elif not line and len(seen) >= leave_at:
                            break
            except httpx.TransportError:
                self._count("streams broken")

    def _attempts(self):
        attempt = 0
        while not self.given_up.wait(_PAUSE_SECONDS if attempt else 0):
            yield attempt
            attempt += 1
        raise Surprise("A client was still waiting when the run ended.")

    def _must_be_an_outage(self, reply):
        if reply.status_code not in (502, 503) or "Retry-After" not in reply.headers:
            kind = Conflict if reply.status_code == 409 else Surprise
            raise kind(f"{reply.request.url.path} gave {reply.status_code} {reply.read()}")


def _credentials(chance, seated, account):
    """By seat: its token, or for half of an account's seats the key."""
    by_key = account and chance.random() < 0.5
    return {it["seat"]: account["key"] if by_key else it["token"] for it in seated["tokens"]}


def _move(turn):
    if not turn["options"]:
        return "roll", {}
    best = turn["options"][0]
    enough = best["can_bank"] and turn["points"] + best["points"] >= 300
    return "bank" if enough else "roll", {"set_aside": best["positions"]}
