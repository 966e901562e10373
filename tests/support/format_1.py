"""The games that format 1 stored, and ways to put them in a store and export them again."""

import io
import json

from greed.backup.exports import export_store, import_store
from greed.wiring import build_service
from tests.support.client import Table
from tests.support.processes import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
EXPORT = (FIXTURES / "export-1.jsonl").read_bytes()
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


def from_redis_data(stack):
    for key, kind, value in json.loads((FIXTURES / "redis-1.json").read_bytes()):
        if kind == "stream":
            for entry_id, fields in value:
                stack.redis.xadd(key, fields, entry_id)
        elif kind == "zset":
            stack.redis.zadd(key, dict(value))
        elif kind == "hash":
            stack.redis.hset(key, mapping=value)
        else:
            stack.redis.set(key, value)


def exported(stack):
    out, unreadable = io.BytesIO(), []
    export_store(unserved(stack), out, unreadable.append)
    return out.getvalue(), unreadable


def table_of(stack, name):
    stack.clock.now = KNOWN["now"]
    return Table(stack.api, KNOWN["games"][name])
