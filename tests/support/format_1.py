"""The games that format 1 stored, and ways to put them in a store and export them again."""

import io
import json

from greed.backup.exports import EXPORT_FORMAT, export_store, import_store
from greed.wiring import build_service
from tests.support.client import Table
from tests.support.processes import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
EXPORT = (FIXTURES / "export-1.jsonl").read_bytes()
# What this release writes for the same games: only the header differs.
EXPORTED_AGAIN = EXPORT.replace(b"greed-export/1", EXPORT_FORMAT.encode())
KNOWN = json.loads((FIXTURES / "games-1.json").read_bytes())


def as_far_as(known, found):
    """Return `found` without the fields, at any depth, that an older release's reply lacks."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {name: as_far_as(known[name], found[name]) for name in known.keys() & found.keys()}
    if isinstance(known, list) and isinstance(found, list) and len(known) == len(found):
        return list(map(as_far_as, known, found))
    return found


def unserved(stack):
    """The service before any node has been up, so that no clock is put back."""
    return build_service(stack.settings, stack.link, stack.link, stack.clock)


def from_export(stack, data=EXPORT):
    service = unserved(stack)
    return import_store(service, io.BytesIO(data))


def load_redis_data(redis, fixture):
    """Write a fixture's keys. From format 2 on, it holds bytes as Latin-1 text."""

    encoding = "utf-8" if fixture == "redis-1.json" else "latin-1"

    def raw(value):
        if isinstance(value, dict):
            return {raw(name): raw(inner) for name, inner in value.items()}
        return value.encode(encoding) if isinstance(value, str) else value

    for key, kind, value in json.loads((FIXTURES / fixture).read_bytes()):
        if kind == "stream":
            for entry_id, fields in value:
                redis.xadd(key, raw(fields), entry_id)
        elif kind == "zset":
            redis.zadd(key, raw(dict(value)))
        elif kind == "hash":
            redis.hset(key, mapping=raw(value))
        elif kind == "set":
            redis.sadd(key, *value)
        else:
            redis.set(key, raw(value))


def from_redis_data(stack):
    load_redis_data(stack.redis, "redis-1.json")


def exported(stack):
    out, unreadable = io.BytesIO(), []
    export_store(unserved(stack), out, unreadable.append)
    return out.getvalue(), unreadable


def table_of(stack, name):
    stack.clock.now = KNOWN["now"]
    return Table(stack.api, KNOWN["games"][name])
