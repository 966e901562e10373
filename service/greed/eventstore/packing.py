"""Packing a log that has ended into one value: a header line, then its events under zlib."""

import zlib
from collections.abc import Sequence

_LEVEL = 7  # 9 takes twice the time to save 2%.


def pack(lines: Sequence[bytes], event_format: int, tag: bytes, dictionary: bytes) -> bytes:
    """Return the packed log. Raise ValueError unless unpacking it gives the same lines back."""
    packer = zlib.compressobj(_LEVEL, zdict=dictionary)
    header = b"pack1 %d %d %b\n" % (event_format, len(lines), tag)
    packed = header + packer.compress(b"\n".join(lines)) + packer.flush()
    if unpack(packed, dictionary) != list(lines):
        raise ValueError("its events do not survive packing")
    return packed


def unpack(packed: bytes, dictionary: bytes) -> list[bytes]:
    unpacker = zlib.decompressobj(zdict=dictionary)
    try:
        events = unpacker.decompress(packed.partition(b"\n")[2])
    except zlib.error:
        raise ValueError("its packed log is damaged") from None
    if not unpacker.eof:
        raise ValueError("its packed log is cut off")
    return events.split(b"\n")
