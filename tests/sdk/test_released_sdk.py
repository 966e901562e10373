"""The SDK that a user generated from release 1.0's spec, against today's service."""

import shutil

import pytest

from tests.sdk.checkout import Checkout
from tests.sdk.relay import relay
from tests.sdk.stories import check_story
from tests.support.accounts import Holder
from tests.support.client import OPEN, Client, ok

GUEST = """
import sys
from greed_client import AuthenticatedClient, Client, models
from greed_client.api.events import get_log
from greed_client.api.games import get_game, join_game
from play import call, move

url, game_id = sys.argv[1:]
joined = call(join_game.sync, game_id, client=Client(url), body=models.JoinRequest("Grace"))
game, [seat] = joined.game, joined.tokens
me = AuthenticatedClient(url, seat.token)
while game.turn:
    if game.turn.seat == seat.seat:
        move(me, game_id, game.turn)
    game = call(get_game.sync, game_id, client=me)
print(game["host"], game.winner, type(call(get_log.sync, game_id, client=me).events[-1]).__name__)
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("released"))
    openapi = checkout.folder / "openapi"
    shutil.copy(openapi / "released/1.0.json", openapi / "openapi.json")
    checkout.run("make sdk-python")
    assert not (checkout.folder / "build/sdk-python/greed_client/api/accounts").exists()
    return checkout


@pytest.mark.slow
def test_it_plays_a_whole_game(released, server):
    check_story(released.attempt("play.py", server.url), server)


@pytest.mark.slow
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
