"""An event store on Redis. It knows nothing of Greed.

An `Aggregate` describes one kind of stream, and an `EventStore` keeps such streams, in the way that
its `Storage` says. To change one, give a `Command` to the `CommandHandler`, which loads the stream,
lets the command decide on new events, and appends them. Start reading at handler.py. projections/
has the code that follows events, and live/ pushes them to viewers.
"""

from greed.eventstore.aggregate import Aggregate, Storage, Stream
from greed.eventstore.codec import EventCodec, StructCodec
from greed.eventstore.errors import Contended, KeyReused, StreamNotFound, UnreadableStream
from greed.eventstore.handler import Clock, Command, CommandHandler
from greed.eventstore.idempotency import IdempotentRequest
from greed.eventstore.maintenance import Maintenance
from greed.eventstore.projections.consumers import OutboxEntry, Projection, Reactor
from greed.eventstore.projections.inline import IndexChange, InlineProjection
from greed.eventstore.projections.outbox import Outbox
from greed.eventstore.projections.processor import catch_up
from greed.eventstore.projections.rebuild import Rebuilder
from greed.eventstore.projections.timers import Timers
from greed.eventstore.side_values import SideValues
from greed.eventstore.store import EventStore, Outcome

__all__ = [
    "Aggregate",
    "Clock",
    "Command",
    "CommandHandler",
    "Contended",
    "EventCodec",
    "EventStore",
    "IdempotentRequest",
    "IndexChange",
    "InlineProjection",
    "KeyReused",
    "Maintenance",
    "Outbox",
    "OutboxEntry",
    "Outcome",
    "Projection",
    "Reactor",
    "Rebuilder",
    "SideValues",
    "Storage",
    "Stream",
    "StreamNotFound",
    "StructCodec",
    "Timers",
    "UnreadableStream",
    "catch_up",
]
