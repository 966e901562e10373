"""Logs, snapshots, packs and formats."""

from copy import copy
from dataclasses import replace

import msgspec
import pytest

from greed.eventstore import StructCodec
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.keys import stream_key
from tests.eventstore.jar import JAR, JAR_STORAGE, A, Add, Added, Bank, Close, Closed, Jar, Opened

LOG, SNAPSHOT = stream_key("jar", A, "log"), stream_key("jar", A, "snapshot")


def counting(link, **changes):
    """A store, and the lines that it has decoded."""
    decoded, codec = [], copy(JAR.events)
    codec.decode = lambda line: decoded.append(line) or JAR.events.decode(line)
    storage = replace(JAR_STORAGE, **changes)
    return Bank(link, aggregate=replace(JAR, events=codec), storage=storage).store, decoded


def test_a_snapshot_saves_folding_until_evolve_is_revised(bank):
    bank.given(Opened(), Added(5))
    for revision, folded in [(1, 0), (2, 2), (2, 0)]:
        store, decoded = counting(bank.link, revision=revision)
        assert (store.load(A).state, len(decoded)) == (Jar(cents=5), folded)


@pytest.mark.parametrize("harm", ["deleted", "cut off", "edited", "stale", "a list"])
def test_a_bad_snapshot_is_made_again(bank, harm):
    bank.given(Opened())
    stale = bank.redis.get(SNAPSHOT)
    bank.when(Add(500))
    good = bank.redis.getdel(SNAPSHOT)
    if harm == "a list":
        bank.redis.rpush(SNAPSHOT, "x")
    elif harm != "deleted":
        bad = {"cut off": good[:-5], "edited": good.replace(b":500", b":900"), "stale": stale}
        bank.redis.set(SNAPSHOT, bad[harm])
    assert bank.store.load(A).state == Jar(cents=500)
    assert bank.redis.get(SNAPSHOT) == good


def test_looking_back_in_a_long_log_folds_only_from_a_past_snapshot(bank):
    bank.given(Opened(), *[Added(1)] * 520)
    store, decoded = counting(bank.link)
    store.log.state_at(A, 510)
    for version in (249, 250, 251, 500, 510):
        decoded.clear()
        assert store.log.state_at(A, version) == Jar(cents=version - 1)
        assert len(decoded) == version % 250
    bank.redis.hset(stream_key("jar", A, "past_snapshots"), 500, "damaged")
    assert store.log.state_at(A, 510) == Jar(cents=509)


def test_a_packed_log_reads_the_same_and_only_its_caches_expire(bank):
    def everything():
        pages = [bank.store.log.read(A, after, most) for after in range(8) for most in (1, 3, 99)]
        states = [bank.store.log.state_at(A, version) for version in range(1, 8)]
        return [page[:-1] for page in pages], states, bank.store.load(A)

    bank.given(Opened(), *map(Added, range(4)), Closed())
    bank.redis.set(label := stream_key("jar", A, "label"), "holiday")
    before = everything()
    for _ in range(2):
        bank.maintenance.pack(A)
        assert bank.store.log.read(A).packed
        assert everything() == before
    lasting = {key.decode() for key in bank.redis.keys("*:jar:*") if bank.redis.ttl(key) < 0}
    assert lasting == {LOG, stream_key("jar", A, "secrets")}
    bank.redis.delete(SNAPSHOT, label)
    assert everything() == before


@pytest.mark.parametrize("packed", [False, True])
def test_a_range_with_nothing_in_it_is_an_empty_page(bank, packed):
    bank.given(Opened(), Added(1), Closed())
    if packed:
        bank.maintenance.pack(A)
    for up_to, after in [(1, 1), (1, 2), (0, 0), (9, 3), (9, 7)]:
        assert bank.store.log.events(A, up_to, after=after) == []


def test_a_pack_does_not_replace_a_log_that_has_grown_meanwhile(bank, monkeypatch):
    bank.given(Opened())
    read = bank.store.log.read
    with monkeypatch.context() as patch:
        patch.setattr(bank.store.log, "read", lambda jar: (read(jar), bank.when(Close()))[0])
        bank.maintenance.pack(A)
    assert bank.events() == [Opened(), Closed()]


def test_a_removed_stream_leaves_no_key_and_no_cache_brings_one_back(bank):
    bank.given(Opened(closes_at=1), Added(5))
    bank.side_values.cache(A, "label", b"holiday")
    bank.maintenance.remove(A)
    bank.side_values.cache(A, "label", b"holiday")
    assert bank.dump(but=":outbox") == {}
    with pytest.raises(StreamNotFound):
        bank.store.load(A)


def name_the_amount(event):
    return {"type": "Added", "dollars": event["n"]} if event["type"] == "Added" else event


def count_in_cents(event):
    return {"type": "Added", "cents": 100 * event["dollars"]} if "dollars" in event else event


def release(link, *upcasters, writes=None):
    """The store of a release that has these upcasters, and wrote an amount as `writes`."""

    def encode(event):
        line = msgspec.json.encode(event)
        return line.replace(b"cents", writes) if writes else line

    codec = copy(JAR.events)
    codec.encode = encode
    storage = replace(JAR_STORAGE, upcasters=upcasters)
    return Bank(link, aggregate=replace(JAR, events=codec), storage=storage)


def test_a_log_in_three_formats_reads_as_if_it_were_all_in_the_last(link):
    release(link, writes=b"n").given(Opened(), Added(1))
    link.connect().xadd(LOG, {"format": 2, "tag": "t", "event": '{"type":"Added","dollars":2}'}, 3)
    third = release(link, name_the_amount, count_in_cents)
    assert third.when(Add(5)).state == Jar(cents=305)
    assert [fields[b"format"] for _, fields in third.redis.xrange(LOG)] == [b"1", b"1", b"2", b"3"]
    for _ in ("as a stream", "packed"):
        assert third.events() == [Opened(), Added(100), Added(200), Added(5)]
        assert third.store.log.read(A, 2, 1).lines == [b'{"type":"Added","cents":200}']
        third.maintenance.pack(A)


def test_a_log_that_was_packed_two_formats_ago_is_upcast_too(link):
    (first := release(link, writes=b"n")).given(Opened(), Added(1))
    first.maintenance.pack(A)
    third = release(link, name_the_amount, count_in_cents)
    assert third.store.load(A).state == Jar(cents=100)
    assert third.store.log.read(A).last == b'{"type":"Added","cents":100}'


@pytest.mark.parametrize("packed", [False, True])
def test_what_a_newer_release_stored_is_refused_with_nothing_appended(bank, packed):
    (newer := release(bank.link, dict)).given(Opened())
    if packed:
        newer.maintenance.pack(A)
    before = bank.dump()
    for attempt in (lambda: bank.when(Add(5)), bank.events, lambda: bank.maintenance.remove(A)):
        with pytest.raises(UnreadableStream, match=f"Jar {A} .* newer release .* format 2"):
            attempt()
    assert bank.dump(but=":unreadable:jar") == before


def test_an_unknown_event_is_refused_though_its_writer_left_a_snapshot(bank):
    class Shaken(msgspec.Struct, tag=True):
        pass

    newer = replace(JAR, events=StructCodec(Opened | Added | Closed | Shaken))
    Bank(bank.link, aggregate=newer).given(Opened(), Shaken(), Opened())
    with pytest.raises(UnreadableStream, match="Shaken"):
        bank.when(Add(5))


def test_a_log_that_evolve_fails_on_in_any_way_is_unreadable(bank):
    bank.redis.xadd(LOG, {"format": 1, "tag": "t", "event": JAR.events.encode(Added(5))}, 1)
    with pytest.raises(UnreadableStream):
        bank.store.log.fold(A)
