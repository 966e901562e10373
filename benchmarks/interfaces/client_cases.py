"""The same jobs through each client library, as whole programs and inside a running one."""

import subprocess
import sys
from functools import partial

from benchmarks.interfaces.sample import ADA, BOB, Call, Case, Sample
from greed import legal_moves, replay
from tests.support.processes import ROOT

_TURNS = 50
# This reads the same in Python and in JavaScript.
_PLAYERS = '[{"kind": "human", "name": "Ada"}, {"kind": "human", "name": "Bob"}]'

_PYTHON = """import sys
from greed import Client
url, game_id, turns = sys.argv[1:]
client = Client(url)
"""
_JAVASCRIPT = f"""import {{ Client }} from "{(ROOT / "service/greed/web/client.js").as_uri()}";
const [url, gameId, turns] = process.argv.slice(1);
const client = new Client(url);
"""


def _program(command: list[str], code: str) -> Case:
    def case(sample: Sample) -> Call:
        arguments = [sample.url, sample.long_game.id, str(_TURNS * sample.size)]
        return partial(subprocess.run, [*command, code, *arguments], check=True)

    return case


def _python(code: str) -> Case:
    return _program([sys.executable, "-c"], _PYTHON + code)


def _javascript(code: str) -> Case:
    return _program(["node", "--input-type=module", "-e"], _JAVASCRIPT + code)


def _play(sample: Sample) -> Call:
    table = sample.client.create_game(players=[ADA, BOB], rules=sample.rules)
    return partial(table.play, lambda position: legal_moves(position)[0])


def _replay(sample: Sample) -> Call:
    log = sample.long_game.log()
    return lambda: list(replay(log))


CLIENT_CALLS: dict[str, Case] = {
    "python: start, read a game": _python("client.get_game(game_id)"),
    "node: start, read a game": _javascript("await client.getGame(gameId);"),
    "python: start, follow a game": _python("list(client.follow(game_id))"),
    "node: start, follow a game": _javascript("for await (const _ of client.follow(gameId));"),
    f"python: start, {_TURNS} moves": _python(
        f"table = client.create_game(players={_PLAYERS}, real_dice=True)\n"
        "for _ in range(int(turns)): table.record(0)"
    ),
    f"node: start, {_TURNS} moves": _javascript(
        f"const table = await client.createGame({{players: {_PLAYERS}, real_dice: true}});\n"
        "for (let turn = 0; turn < turns; turn++) await table.record({points: 0});"
    ),
    "python: play a policy": _play,
    "python: read a log": lambda sample: sample.long_game.log,
    "python: replay a log": _replay,
}
