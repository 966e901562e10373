"""`greed play` against a real server, with the answers typed on its standard input."""

import re
import socket
from itertools import count

import httpx
import pytest
from click.testing import CliRunner

from greed import wire
from greed.cli.main import main
from greed.cli.narration import Narrator, dice
from greed.cli.play import game_loop
from tests.cli.terminal import path_in, play
from tests.support.client import ADA, BOB, OPEN
from tests.support.loaded_dice import GREED, MIXED, NOTHING, SEED, THREE_R, nonce_for


@pytest.fixture
def seated(server, api, monkeypatch):
    """Makes a seeded game whose first rolls are given. Returns its path and the people's link."""

    def sit_down(*rolls, players=(ADA, {"kind": "ai"}), **settings):
        chosen = [nonce_for(number, faces) for number, faces in enumerate(rolls)]
        later = map(str, count())
        monkeypatch.setattr(
            game_loop, "new_nonce", lambda: chosen.pop(0) if chosen else next(later)
        )
        created = api.post("/v1/games", json={"players": players, "seed": SEED, **settings}).json()
        game = created["game"]["id"]
        seats = "".join(f"&seat={it['seat']}&token={it['token']}" for it in created["tokens"])
        return f"/v1/games/{game}", f"{server.url}/#game={game}{seats}"

    return sit_down


def events(api, path, kind):
    return [event for event in api.get(f"{path}/log").json()["events"] if event["type"] == kind]


def test_a_whole_game(seated, api):
    path, link = seated(players=[ADA, *[{"kind": "ai"}] * 3])
    result = play(link, typed=["", "1b"] * 200)
    game = api.get(path).json()
    winner = game["players"][game["winner"]]
    assert result.exit_code == 0
    assert f"{winner['name']} wins with {winner['score']}!" in result.output
    assert "FINAL ROUND!" in result.output
    assert result.output.count("\nTurn ") == len(events(api, path, "turn_started"))
    assert result.output.count("  banks ") == len(events(api, path, "turn_banked"))


def test_a_newcomer_gets_three_ais_and_is_asked_again_for_a_bad_name(server, api):
    result = play(server.url, typed=["x" * 41, "Ada", "?", "q"])
    assert "You cannot use that name. Must be 1 to 40 characters" in result.output
    assert re.search(r"1000 +\[\$\] \[G\] \[R\] \[Eg\] \[Eb\] \[D\]", result.output)
    players = api.get(path_in(result.output)).json()["players"]
    assert [player["name"] for player in players] == ["Ada", "Claude", "Gwen", "Gemma"]


def test_the_flags_set_the_table(server, api):
    flags = ["--name", "Ada", "--against", "easy", "--against", "normal", "--target", "1000"]
    game = api.get(path_in(play(server.url, *flags).output)).json()
    assert [player["level"] for player in game["players"]] == [None, "easy", "normal"]
    assert game["rules"]["target"] == 1000


def test_a_mistyped_choice_is_explained_and_asked_again(seated, api):
    path, link = seated(MIXED, "d d d dollar", rules={"minimum_bank": 300})
    typed = ["b", "", "9", "gd", "r", "1b", "", "r", "1", "b", "q"]
    output = play(link, typed=typed).output
    for explanation in [
        "There is nothing to bank yet. Press Enter to roll.",
        "There is no choice 9. Type a number from 1 to 3.",
        "'gd' is not a choice here.",
        "Set dice aside first.",
        "The house rules ask for more points before you bank.",
        "You have 150, and need 300 to bank. Roll 4 dice? (r)",
        "Type r to roll. (? for help)",
        "Roll 1 die or bank 450?",
    ]:
        assert explanation in output
    assert events(api, path, "turn_banked")[0]["points"] == 450


def test_a_hint_says_what_to_type(seated, api):
    path, link = seated(THREE_R)
    chance, keys = re.search(
        r"([\d.]+%) +keep .*\(type (\w+)\)", play(link, typed=["", "h", "q"]).output
    ).groups()
    best = api.get(f"{path}/hint").json()["moves"][0]
    assert chance == f"{best['win_probability']:.1%}"
    play(link, typed=[keys, "q"])
    kept = events(api, path, "dice_set_aside")[0]
    after = api.get(f"{path}/log").json()["events"][kept["version"]]
    assert kept["positions"] == best["set_aside"]
    assert after["type"] == {"roll": "dice_rolled", "bank": "turn_banked"}[best["then"]]


def test_quitting_in_mid_turn_keeps_the_seat(seated):
    _, link = seated(GREED, NOTHING)
    resume = re.search(r"greed play '(.*)'", play(link, typed=["", "q"]).output)[1]
    output = play(resume, typed=["1r", "resign", "y"]).output
    assert "HOT ROLL [$] [$] [R] [R] [Eg] [Eb]\n  GREED OUT! 1000 points lost." in output
    assert "Claude wins as the last player left!" in output


def test_an_invite_link_takes_a_seat_and_a_bare_link_watches(server, api):
    created = api.post("/v1/games", json={"players": [{"kind": "open"}, BOB]}).json()
    link = f"{server.url}/#game={created['game']['id']}"
    guest = play(f"{link}&invite={created['invite']}", typed=["bob", "Ada", "resign", "y"])
    assert "Another player has this name" in guest.output
    assert "Ada resigns." in guest.output
    watcher = play(link)
    assert "Watching" in watcher.output
    assert "Bob wins" in watcher.output


def test_a_late_arrival_is_told_who_took_the_open_seats(server, api):
    created = api.post("/v1/games", json={"players": [ADA, OPEN, OPEN], "public": True}).json()
    game = created["game"]["id"]
    api.post(f"/v1/games/{game}/join", json={"name": "Bob"})
    api.post(f"/v1/games/{game}/join", json={"name": "Cy"})
    output = play(f"{server.url}/#game={game}&seat=0&token={created['tokens'][0]['token']}").output
    assert "an open seat.\nBob takes a seat.\nCy takes a seat.\n" in output


def test_names_are_never_markup_and_dice_are_coloured(seated):
    name = "[/b][red]:smile:[link=x]\\"
    _, link = seated(GREED, players=[{"kind": "human", "name": name}, BOB])
    output = play(link, typed=["", "s", "q"], FORCE_COLOR="1", TERM="xterm-256color").output
    assert output.count(name) == 4
    assert len(set(re.findall(r"\x1b\[([\d;]+)m\[(?:\$|G|R|Eg|Eb|D)\]", output))) == 6


def test_the_narrator_disarms_escape_codes_and_passes_over_unknown_events():
    narrator = Narrator()
    line = narrator.tell(
        wire.EVENTS["player_joined"](2, "player_joined", "", 0, "\x1b[2J\u202eAda\n", None)
    )
    assert line.plain == "\ufffd[2J\ufffdAda\ufffd takes a seat."
    assert narrator.tell(wire.UnknownEvent(3, "tea_served", "")) is None
    assert dice(["e_green"]).plain != dice(["e_blue"]).plain


def test_a_lost_reply_and_a_busy_server_cost_no_move(seated, api, monkeypatch):
    path, link = seated(MIXED)
    send, keys, pauses = httpx.HTTPTransport.handle_request, [], []

    def bad_network(transport, request):
        if not request.url.path.endswith("/roll"):
            return send(transport, request)
        keys.append(request.headers["Idempotency-Key"])
        if len(keys) == 1:
            return httpx.Response(429, headers={"Retry-After": "7"})
        response = send(transport, request)
        if len(keys) == 2:
            response.close()
            raise httpx.ReadError("reset")
        return response

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", bad_network)
    monkeypatch.setattr("greed.client.connection.time.sleep", pauses.append)
    assert "Keep which?" in play(link, typed=["", "q"]).output
    assert keys == [keys[0]] * 3
    assert pauses[0] == 7
    assert len(events(api, path, "dice_rolled")) == 1


def test_a_move_that_the_game_has_overtaken_is_asked_again(seated, api, monkeypatch):
    path, link = seated()
    seat = {"Authorization": f"Bearer {link.split('token=')[1]}"}

    def roll_elsewhere_first():
        api.post(f"{path}/roll", json={"nonce": nonce_for(0, MIXED)}, headers=seat)
        return "late"

    monkeypatch.setattr(game_loop, "new_nonce", roll_elsewhere_first)
    output = play(link, typed=["", "q"]).output
    assert re.search(r"The game moved on.*rolls \[G\].*Keep which\?", output, re.DOTALL)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["{server}", "--against", "hard"], "'hard' is not one of easy, normal, optimal, friend"),
        (["{server}", *["--against=easy"] * 8], "room for 7 opponents"),
        (["{server}", "--name", "Ada", "--target", "7"], "--target: Must be"),
        (["{server}", "--name", " "], "--name: Must be"),
        (["{server}/#game=a&seat=0"], "The link is damaged"),
        (["{server}/#game=a", "--target", "500"], "for a new game"),
        (["{server}/elsewhere"], "There is no such route. Check the URL"),
        (["ftp://127.0.0.1"], "Give an address such as"),
    ],
)
def test_bad_arguments_name_their_cause(server, arguments, cause):
    result = play(*(argument.format(server=server.url) for argument in arguments))
    assert result.exit_code != 0
    assert cause in result.stderr


def test_a_link_to_no_game_says_so(server):
    result = play(f"{server.url}/#game=nosuchgame&seat=0&token=x")
    assert result.exit_code == 1
    assert "This server has no such game." in result.stderr
    assert "Your seat is kept" not in result.output


def test_no_server_says_how_to_start_one():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        result = play(f"127.0.0.1:{unheard.getsockname()[1]}")
    assert result.exit_code == 1
    assert "Start a server with `greed serve`" in result.stderr


def test_a_replay_link_watches_and_a_mistyped_link_starts_no_game(server, api):
    table = {"players": [{"kind": "ai"}] * 2, "rules": {"target": 500}}
    game = api.post("/v1/games", json=table).json()["game"]["id"]
    assert "Watching" in play(f"{server.url}/#replay={game}&at=3").output
    assert "The link is damaged" in play(f"{server.url}/#gme={game}", "--name", "Ada").stderr


def test_resuming_a_game_that_still_waits_shows_its_invite_again(server, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(game_loop.GameLoop, "run", interrupted)
    first = play(server.url, "--name", "Ada", "--against", "friend").output
    again = play(re.search("greed play '(.*)'", first)[1]).output
    assert "Waiting for your friends" in again
    assert again == first


def test_a_preset_sets_the_table_and_its_help(server, api):
    flags = ["--name", "Ada", "--preset", "farkle", "--target", "2000"]
    output = play(server.url, *flags, typed=["?", "q"]).output
    rules = api.get(path_in(output)).json()["rules"]
    assert (rules["target"], rules["opening_score"], rules["pips"]) == (2000, 500, True)
    assert "Farkle to 2000: Ada" in output
    assert re.search(r"1500 +\[1\] \[2\] \[3\] \[4\] \[5\] \[6\] +Straight", output)
    assert "[Eg]" not in output


def test_pips_and_combinations_show_at_the_table_and_in_a_replay(seated, server):
    path, link = seated(GREED, rules={"preset": "farkle"})
    output = play(link, typed=["", "h", "1b", "resign", "y"]).output
    assert "1) [6] [5] [4] [3] [2] [1] 1500  leaves 6 fresh dice (Straight)" in output
    assert re.search(r"% +keep \[6\] \[5\]", output)
    replayed = CliRunner().invoke(main, ["replay", server.url + path]).output
    for told in output, replayed:
        assert "keeps [6] [5] [4] [3] [2] [1] (Straight) for 1500" in told


@pytest.mark.parametrize(("answer", "banked"), [([], True), (["1b"], True), (["n"], False)])
def test_a_lost_bank_is_questioned_and_a_script_need_not_answer(seated, api, answer, banked):
    path, link = seated(GREED, MIXED, players=[ADA, BOB], rules={"target": 500})
    output = play(link, typed=["", "1b", "", "1b", *answer]).output
    assert "This bank loses for certain: 150 does not beat 1000." in output
    assert (api.get(path).json()["status"] == "finished") == banked


def test_a_carry_over_is_offered_and_taken(seated, api):
    path, link = seated(MIXED, "d d d dollar", players=[ADA, BOB], rules={"carry_over": True})
    output = play(link, typed=["", "1b", "c", "1b"]).output
    assert "Press Enter to roll, or c to carry over" in output
    assert [bank["points"] for bank in events(api, path, "turn_banked")] == [150, 450]


def test_a_wrong_token_is_refused_before_a_move_is_asked_for(seated):
    result = play(f"{seated()[1]}x")
    assert "The server does not accept this link" in result.stderr
    assert "Press Enter" not in result.output


def test_the_help_has_straights_and_the_new_presets(seated):
    _, link = seated(rules={"preset": "farkle_flat", "scoring": {"low_straight": 500}})
    output = play(link, typed=["?"]).output
    assert re.search(r"500 +\[1\] \[2\] \[3\] \[4\] \[5\] +Low straight", output)
    assert re.search(r"2500 .* Two trios", output)
