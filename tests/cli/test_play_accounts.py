"""`greed play` with an account: its key, its games, rematches, the review and standings."""

import re
import uuid

import httpx
import pytest
from click.testing import CliRunner

from greed.cli.main import main
from greed.cli.play import game_loop, reports, session
from greed.cli.play.account import KEY, KeyFile, add_key
from tests.cli.terminal import path_in, play
from tests.support.accounts import Holder
from tests.support.client import ADA, BOB
from tests.support.loaded_dice import SEED, THREE_R, nonce_for
from tests.support.processes import eventually

RESIGN = ["resign", "y"]
MARKUP = "[/b][red]:smile:[link=x]\\"


@pytest.fixture
def typing(monkeypatch):
    monkeypatch.setattr(session, "is_interactive", lambda: True)


@pytest.fixture
def impatient(monkeypatch):
    """Presses Ctrl-C rather than wait for another person."""

    def interrupt_unless_there_is_news(read, version):
        if not read(after=version).events:
            raise KeyboardInterrupt

    monkeypatch.setattr("greed.client.feeds.wait_for_event", interrupt_unless_there_is_news)


@pytest.fixture
def network(monkeypatch):
    """Puts `intercept(request, send)` between every client and the server."""
    send = httpx.HTTPTransport.handle_request

    def install(intercept):
        def handle(transport, request):
            return intercept(request, lambda: send(transport, request))

        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", handle)

    return install


@pytest.fixture
def ada(server, api):
    """An account whose key is on this machine."""
    holder = Holder(api, "Ada")
    with KeyFile(server.url).open_to_append() as file:
        add_key(file, holder.key)
    return holder


def start(server, *flags, typed=("q",), **env):
    result = play(server.url, "--name", "Ada", "--against", "easy", *flags, typed=typed, **env)
    assert result.exit_code == 0, result.output
    return result.output


def account_in(api, output):
    return api.get(path_in(output)).json()["players"][0].get("account")


def test_one_key_is_kept_for_its_owner_alone_and_never_shown(server, api, keys):
    first, second = start(server), start(server)
    [file] = keys.iterdir()
    [key] = file.read_text().split()
    assert (keys.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    assert account_in(api, first) == account_in(api, second) == key.split("_")[1]
    file.chmod(0o644)
    lists = play(server.url, "--games").output + play(server.url, "--standings").output
    assert file.stat().st_mode & 0o777 == 0o600
    assert not KEY.search(first + second + lists + play(server.url, "--against", key).output)


def test_a_key_goes_to_no_other_address(server, ada, network):
    sent = []
    network(lambda request, send: sent.append(request.headers.get("Authorization")) or send())
    assert play(f"localhost:{server.port}", "--name", "Ada", typed=["q"]).exit_code == 0
    assert any(sent)
    assert f"Bearer {ada.key}" not in sent
    others = ("http://a", "https://a", "http://a:81", "http://a/b", "http://b")
    assert len({KeyFile(address).path for address in others}) == len(others)


@pytest.mark.parametrize(
    "damage", [b"\xff\x00{", b"account_0", f"account_{0:032}_{0:032}".encode()]
)
def test_a_key_that_is_damaged_or_unknown_is_passed_over_and_kept(server, api, keys, damage):
    keys.mkdir()
    KeyFile(server.url).path.write_bytes(damage)
    first, second = start(server), start(server)
    assert first.count("The server does not accept any key in") == 1
    assert "does not accept any key" not in second
    assert account_in(api, first) == account_in(api, second) is not None
    assert KeyFile(server.url).path.read_bytes().startswith(damage)


@pytest.mark.parametrize("obstacle", ["a file for a folder", "a link to nowhere"])
def test_play_goes_on_where_no_key_can_be_kept(server, api, keys, obstacle):
    keys.touch() if "file" in obstacle else keys.symlink_to(keys.parent / "gone")
    output = start(server)
    assert output.count("Continuing as a guest.") == 1
    assert account_in(api, output) is None


def test_a_guest_keeps_no_key(server, api, keys):
    assert account_in(api, start(server, "--guest")) is None
    assert not keys.exists()


def test_a_lost_reply_makes_one_account(server, api, network):
    made = []

    def lose_the_first(request, send):
        response = send()
        if request.url.path == "/v1/accounts":
            made.append(KEY.search(response.read().decode())[0])
            if len(made) == 1:
                raise httpx.ReadError("reset")
        return response

    network(lose_the_first)
    assert account_in(api, start(server)) in made[0]
    assert made == KeyFile(server.url).lines() * 2


def test_a_limit_on_accounts_holds_no_game_up(server, api, network):
    refusal = {"code": "rate_limited", "detail": "Too many."}
    busy = iter([httpx.Response(429, json=refusal, headers={"Retry-After": "50"})])
    network(lambda request, send: next(busy) if request.url.path == "/v1/accounts" else send())
    assert "Could not create an account. Too many. Continuing as a guest." in start(server)


def test_two_first_games_at_once_settle_on_one_account(server, api, network):
    rival = Holder(api)

    def overtake(request, send):
        if request.url.path == "/v1/accounts":
            with KeyFile(server.url).open_to_append() as file:
                add_key(file, rival.key)
        return send()

    network(overtake)
    assert account_in(api, start(server)) == account_in(api, start(server)) == rival.id


def test_a_script_is_asked_nothing_new(server, ada):
    output = start(server, typed=[*RESIGN, "r", "r"])
    assert output.splitlines()[-2] == "The review and the replay are at:"


def test_a_game_is_listed_and_resumed_by_key(server, api, ada, typing):
    table = ada.create(ADA, {"kind": "ai", "name": MARKUP})
    eventually(lambda: ada.games(on_turn=True))
    output = play(server.url, "--games", typed=["7", "1d", "1", "q"]).output
    assert re.search(rf"1\) .* Ada 0, {re.escape(MARKUP)} 0 +5000 +your turn", output)
    assert "Type a number from 1 to 1." in output
    assert "That game is not waiting to start." in output
    link = re.search(r"greed play '(.*)' --resume", output)[1]
    assert "You have an unfinished game." in play(server.url, typed=["", "q"]).output
    assert "Ada resigns." in play(link, "--resume", typed=[*RESIGN, "q"]).output
    assert api.get(table.path).json()["status"] == "finished"


def test_a_challenge_is_sent_taken_and_declined(server, api, ada, impatient):
    bob = Holder(api, "Bob")
    declined, taken = (bob.create(BOB, ada.asked(ref="her")) for _ in range(2))
    order = eventually(lambda: len(asked := ada.games(asked=True)) == 2 and asked)
    number = order.index(declined.path.rpartition("/")[2]) + 1
    output = play(server.url, "--games", typed=[f"{number}d", "1", ""]).output
    assert output.count(" challenge ") >= 3
    assert api.get(declined.path).json()["reason"] == "cancelled"
    seat = api.get(taken.path).json()["players"][1]
    assert (seat["name"], seat["account"], seat["ref"]) == ("Ada", ada.id, "her")
    sent = play(server.url, "--name", "Ada", "--against", bob.id).output
    assert "invite" not in sent
    assert eventually(lambda: bob.games(asked=True))[0] in sent
    unknown = play(server.url, "--name", "Ada", "--against", uuid.uuid4().hex)
    assert "No account has this id." in unknown.stderr


def test_a_guest_at_anothers_table_leaves_it(server, api, ada):
    table = Holder(api, "Bob").create(BOB, ada.asked(), {"kind": "open"})
    ada.join(table)
    eventually(lambda: ada.games(status="waiting"))
    assert "You have left the table." in play(server.url, "--games", typed=["1d"]).output
    assert api.get(table.path).json()["players"][1]["kind"] == "open"


def test_a_cancelled_game_is_told_as_that(server, ada):
    table = ada.create(ADA, {"kind": "open"})
    ada.post(f"{table.path}/cancel")
    link = f"{server.url}/#game={table.path.rpartition('/')[2]}"
    for output in (play(link).output, CliRunner().invoke(main, ["replay", link]).output):
        assert "The game was cancelled before it started." in output
        assert not re.search("Final scores|[Rr]eview|rolls match", output)


def test_a_rematch_against_an_ai_keeps_the_account(server, api, ada, typing):
    output = start(server, typed=[*RESIGN, "", "r", "q"])
    first, second = (api.get(f"/v1/games/{it}").json() for it in re.findall(r"game=(\w+)", output))
    assert second["rematch_of"] == first["id"]
    assert [player.get("account") for player in second["players"]] == [None, ada.id]


def test_two_people_share_a_machine(server, api, ada, typing, impatient):
    created = play(server.url, "--name", "Ada", "--against", "friend").output
    play(re.search(r"http\S+invite=[\w-]+", created)[0], "--name", "Bob")
    link = f"{server.url}/#game={path_in(created).rpartition('/')[2]}"
    asked = play(link, "--resume", typed=["1", *RESIGN, "r"]).output
    assert "1) Ada\n    2) Bob\n    3) all of them\nWhich are you?" in asked
    assert "Bob wins" in asked
    accepted = play(link, "--resume", "--name", "Bob", typed=["r", "q"]).output
    assert "r to accept the rematch" in accepted
    rematch = api.get(f"{path_in(created)}/rematch").json()
    assert [(p["name"], p["account"]) for p in rematch["players"]] == [
        ("Bob", ada.id),
        ("Ada", ada.id),
    ]


@pytest.mark.parametrize(
    ("how", "typed", "status"),
    [("list", ["1", "q"], "playing"), ("link", ["d"], 404)],
)
def test_an_offered_rematch_is_taken_or_declined(server, api, ada, typing, how, typed, status):
    bob = Holder(api, "Bob")
    table = bob.create(BOB, ada.asked())
    ada.join(table)
    bob.post(f"{table.path}/resign")
    bob.post(f"{table.path}/rematch")
    eventually(lambda: len(ada.games(asked=True)) == len(ada.games(status="finished")) == 1)
    link = f"{server.url}/#game={table.path.rpartition('/')[2]}"
    assert play(link if how == "link" else server.url, "--games", typed=typed).exit_code == 0
    assert api.get(f"{table.path}/rematch").json()["status"] == status


def test_the_review_prices_a_mistake(server, api, monkeypatch):
    monkeypatch.setattr(game_loop, "new_nonce", lambda: nonce_for(0, THREE_R))
    players = [{"kind": "human", "name": MARKUP}, {"kind": "ai"}]
    created = api.post("/v1/games", json={"players": players, "seed": SEED}).json()
    game, token = created["game"]["id"], created["tokens"][0]["token"]
    link = f"{server.url}/#game={game}&seat=0&token={token}"
    options = len(re.findall(r"\d\) ", play(link, typed=["", "q"]).output))
    output = play(link, typed=[f"{options}b", *RESIGN]).output
    review = api.get(f"/v1/games/{game}/review").json()
    me, cost = review["players"][0], review["decisions"][0]["cost"]
    assert re.search(rf"{re.escape(MARKUP)} +{me['start']:.1%} .* {me['mistakes']:.1%} ", output)
    assert f"Cost {cost:.1%} win chance. Turn 1: {MARKUP}, with 0 at risk" in output


def test_a_review_that_never_comes_is_given_up(server, network, monkeypatch):
    monkeypatch.setattr(reports, "_REVIEW_SECONDS", 0)
    network(lambda request, send: httpx.Response(202) if "review" in request.url.path else send())
    assert "No review. The server is still working on it." in start(server, typed=RESIGN)


def test_standings_tell_namesakes_apart(server, api, ada):
    assert "No standings yet." in play(server.url, "--standings").output
    ada.post(f"{ada.create(ADA, {'kind': 'ai'}).path}/resign")
    for other in (Holder(api, MARKUP), Holder(api, MARKUP), gone := Holder(api, "Gone")):
        table = ada.create(ADA, other.asked())
        other.join(table)
        ada.post(f"{table.path}/resign")
    eventually(lambda: len(ada.standings()) == 5)
    gone.delete()
    output = play(server.url, "--standings").output
    assert f"--against {ada.id}" in output
    for name in ("optimal AI", MARKUP, f"{MARKUP} (2)", "Deleted account"):
        assert re.search(rf"{re.escape(name)} +- +1 +1 ", output)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--games"], "You have no account at this address."),
        (["--games", "--standings"], "Give only one of"),
        (["--standings", "--target", "500"], "for a new game"),
        (["--guest", "--against", "0" * 32], "A challenge needs an account"),
    ],
)
def test_bad_flags_name_their_cause(server, flags, cause):
    assert cause in play(server.url, *flags).stderr


def test_an_account_takes_the_first_name_that_is_chosen_and_can_be_renamed(server, api):
    def name():
        key = KeyFile(server.url).lines()[0]
        return api.get("/v1/account", headers={"Authorization": f"Bearer {key}"}).json()["name"]

    for typed, expected in ("", "Player 1"), ("Ada", "Ada"), ("Visitor", "Ada"):
        play(server.url, typed=[typed])
        assert name() == expected
    play(server.url, "--rename", "Grace")
    assert name() == "Grace"
    assert "Must be 1 to 40 characters" in play(server.url, "--rename", "").stderr


@pytest.mark.parametrize("named", [True, False])
def test_a_challenge_and_its_decline_name_the_rival(server, api, ada, impatient, named):
    bob = Holder(api, "Robert" if named else "Bob")
    who = f"{bob.id}:Bob" if named else bob.id
    sent = play(server.url, "--name", "Ada", "--against", who).output
    assert "Waiting for Bob to accept." in sent
    bob.post(f"{path_in(sent)}/cancel")
    assert "Bob declined the challenge." in play(re.findall("greed play '(.*)'", sent)[-1]).output
    eventually(lambda: ada.games(status="finished"))
    assert "Bob declined" in play(server.url, "--games").output


def test_an_account_whose_name_looks_like_yours_can_be_challenged(server, api, ada, impatient):
    namesake = Holder(api, "Ada  Lovelace")
    sent = play(server.url, "--name", "Ada Lovelace", "--against", namesake.id).output
    assert "Waiting for the others to accept." in sent


def test_cancelling_on_a_seated_friend_asks_first(server, api, ada, typing):
    bob = Holder(api, "Bob")
    table = ada.create(ADA, bob.asked(), {"kind": "open"})
    bob.join(table, "Bob")
    eventually(lambda: ada.games(status="waiting"))
    assert "for Bob too?" in play(server.url, "--games", typed=["1d", "n"]).output
    assert api.get(table.path).json()["status"] == "waiting"


def test_a_declined_rematch_can_be_asked_for_again(server, api, ada, typing, network):
    bob = Holder(api, "Bob")
    table = ada.create(ADA, bob.asked())
    bob.join(table, "Bob")
    bob.post(f"{table.path}/resign")
    declined = set()

    def decline(request, send):
        if request.url.path.endswith("/events"):
            declined.add(path := request.url.path.removesuffix("/events"))
            bob.post(f"{path}/cancel")
        return send()

    network(decline)
    link = f"{server.url}/#game={table.path.rpartition('/')[2]}"
    assert play(link, "--resume", typed=["r", "r", "q"]).exit_code == 0
    assert len(declined) == 2
