"""An account, as a client that holds its key uses it."""

import uuid

from tests.support.client import Table, ok


def once():
    return {"Idempotency-Key": str(uuid.uuid4())}


def member(name):
    return {"kind": "human", "name": name, "ref": name.lower()}


class Holder:
    def __init__(self, api, name="Ada", key=None):
        """A new account, unless it is given the key of one."""
        self.api, self.name = api, name
        self.key = key or ok(api.post("/v1/accounts", json={"name": name}))["key"]
        self.id = self.key.split("_")[1]

    @property
    def auth(self):
        return {"Authorization": f"Bearer {self.key}"}

    def asked(self, **more):
        """An open seat that is reserved for this account."""
        return {"kind": "open", "account": self.id, **more}

    def get(self, tail="", **query):
        return self.api.get(f"/v1/account{tail}", params=query, headers=self.auth)

    def post(self, path, headers=None, **body):
        return self.api.post(path, json=body or None, headers=self.auth | (headers or {}))

    def create(self, *players, **fields):
        return Table(self.api, ok(self.post("/v1/games", players=list(players), **fields)))

    def join(self, table, name=None, **fields):
        reply = self.post(f"{table.path}/join", name=name or self.name, **fields)
        if reply.is_success:
            table.tokens |= {given["seat"]: given["token"] for given in reply.json()["tokens"]}
        return reply

    def games(self, **query):
        return [game["id"] for game in ok(self.get("/games", **query))["games"]]

    def notices(self, **query):
        return ok(self.get("/notices", **query))["notices"]

    def heard(self):
        return [(notice["type"], notice["seat"], notice["ref"]) for notice in self.notices()]

    def standings(self, **query):
        return ok(self.get("/standings", **query))["standings"]

    def rename(self, name):
        reply = self.api.patch("/v1/account", json={"name": name}, headers=self.auth)
        self.name = reply.json().get("name", self.name)
        return reply

    def rule(self, table, **ruling):
        return self.api.put(f"{table.path}/ruling", json=ruling, headers=self.auth)

    def withdraw_ruling(self, table):
        return self.api.delete(f"{table.path}/ruling", headers=self.auth)

    def delete(self):
        return self.api.delete("/v1/account", headers=self.auth)
