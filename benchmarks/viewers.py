"""Moves on an API process that holds 2,000 streams, beside one that holds none."""

import resource
from collections.abc import Iterator

from benchmarks.load import Viewer, play
from benchmarks.moves import speeds, whole_games
from benchmarks.rig import Rig, alternate, greed_rig, ratio
from benchmarks.scripts import script

VIEWERS = 2000
_MOVES = 12


def viewers(rounds: int) -> Iterator[str]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * VIEWERS), most))
    # With limits on, one address could not open so many streams.
    with greed_rig(rates="off") as busy, greed_rig(rates="off") as quiet:
        store = busy.store()
        # A game for each viewer, which is the worst case: no subscription is shared.
        audience = [Viewer(busy.port, script(store, moves=_MOVES)) for _ in range(VIEWERS)]
        batches = iter([audience[start :: rounds + 1] for start in range(rounds + 1)])

        def watched() -> float:
            batch = next(batches)
            return play(busy, [viewer.script for viewer in batch], viewers=batch).moves_a_second

        def unwatched() -> float:
            games = VIEWERS // (rounds + 1)
            store = quiet.store()
            return play(quiet, [script(store, moves=_MOVES) for _ in range(games)]).moves_a_second

        beside, alone, delivered, undelivered = alternate(
            rounds, lambda: whole_games(busy), lambda: whole_games(quiet), watched, unwatched
        )
        megabytes = _resident_megabytes(busy)
        complete = sum(viewer.saw_everything() for viewer in audience)
        for viewer in audience:
            viewer.socket.close()
    yield f"{VIEWERS:,} viewers: {megabytes:.0f} MB in the API process"
    yield f"  {complete:,} saw every event once and in order"
    yield f"  moves in other games: {ratio(speeds(beside), speeds(alone))}"
    yield f"  moves in their games, each one delivered: {ratio(delivered, undelivered)}"


def _resident_megabytes(rig: Rig) -> float:
    return max(each.memory_info().rss for each in rig.process.children(recursive=True)) / 1e6
