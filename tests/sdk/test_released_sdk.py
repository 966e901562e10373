"""The Python SDK generated from the last release's spec, against the current service."""

import json
import shutil

import pytest

from tests.sdk.checkout import Checkout
from tests.sdk.relay import relay
from tests.sdk.transcripts import check_transcript
from tests.support.accounts import Holder
from tests.support.client import OPEN, Client, ok
from tests.support.spec import RELEASED, operations

pytestmark = pytest.mark.toolchain

GUEST = """
import sys
from greed_client import AuthenticatedClient, Client, models
from greed_client.api.events import get_log
from greed_client.api.games import get_game, join_game
from play import move, ok

url, game_id = sys.argv[1:]
joined = ok(join_game.sync(game_id, client=Client(url), body=models.JoinRequest("Grace")))
game, [seat] = joined.game, joined.tokens
me = AuthenticatedClient(url, seat.token)
while game.turn:
    if game.turn.seat == seat.seat:
        move(me, game_id, game.turn)
    game = ok(get_game.sync(game_id, client=me))
last_event = ok(get_log.sync(game_id, client=me)).events[-1]
print(game.to_dict()["host"], game.winner, type(last_event).__name__)
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("released"))
    shutil.copy(RELEASED, checkout.folder / "openapi/openapi.json")
    checkout.run("make sdk-python")
    modules = (checkout.folder / "build/sdk-python/greed_client/api").glob("*/[!_]*.py")
    assert len(list(modules)) == len(operations(json.loads(RELEASED.read_text())))
    return checkout


def test_it_plays_a_whole_game(released, server):
    check_transcript(released.attempt("play.py", server.url), server)


def test_it_plays_against_an_account_holder(released, server):
    with Client(server.url) as api:
        ada = Holder(api)
        seat = {"kind": "human", "name": "Ada", "ref": "ada"}
        table = ada.create(seat, OPEN, public=True, rules={"preset": "farkle", "target": 1000})
        table.tokens[0] = ada.key

        def take_adas_turn(reply):
            if (turn := table.game()["turn"]) and turn["seat"] == 0:
                table.play_turn()
            return reply.status_code, reply.json()

        with relay(server.url, take_adas_turn) as url:
            done = released.python(GUEST, url, table.id)
        game = ok(table.get())
    assert (game["reason"], game["players"][0]["account"]) == ("highest_score", ada.id)
    assert done.stdout.split() == [ada.id, str(game["winner"]), "GameFinished"]
