"""`greed play --real-dice`, with people who share the terminal."""

import re
import shlex

import pytest

from greed.cli.play import session
from tests.cli.terminal import path_in, play


@pytest.fixture
def table(server, api):
    """Plays Ada against Bob. Returns the output, and the game as it is afterwards."""

    def run(*typed, flags=""):
        people = ["--name", "Ada", "--player", "Bob", "--ordinary-dice"]
        result = play(server.url, "--real-dice", *people, *shlex.split(flags), typed=typed)
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split()), api.get(path_in(result.output)).json()

    return run


def scores(game):
    return [player["score"] for player in game["players"]]


def test_rolls_totals_and_undo_mix_in_a_game_that_ends_with_a_review(table):
    turns = ["115442", "1b", "450", "undo", "500", "1,000", "out", "n", "0", "y"]
    output, game = table(*turns, flags="--target 1000")
    assert (scores(game), game["winner"]) == ([1100, 500], 0)
    assert "Bob's turn of 450 is taken back." in output
    assert output.count("This greed out ends the game.") == 2
    assert re.search(r"commonest mistake: Ada: banking too early, once, which cost \d", output)
    assert "Banks 100. Rolling 5 dice would greed out 8% of the time." in output
    assert not re.search("verified|check", output)


@pytest.mark.parametrize(
    ("before", "slip", "message"),
    [
        ([], "115", "That is 3 dice, but this roll has 6. A turn's total is a multiple of 50."),
        ([], "1", "That is 1 die, but"),
        ([], "115447", "A die shows 1 to 6, and not 7."),
        ([], "120", "Must be a multiple of 50"),
        ([], "115450", "115450 is not a roll, or a turn's total."),
        ([], "11550", "Is 11550 the turn's total, and not a roll?"),
        ([], "100", "ask for 200 points or more"),
        ([], "undo", "There is nothing to undo."),
        ([], "c", "No carry-over is on offer."),
        (["115442"], "2", "Those are not scoring dice from this roll."),
        (["115442"], "500", "Keep some dice first."),
        (["115442"], "5b", "You need 200."),
        (["115442", ""], "150", "This turn is being entered roll by roll"),
        (["115442", ""], "1", "That is 1 die, but this roll has 3."),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(table, before, slip, message):
    output, game = table(*before, slip, flags="--minimum-bank 200")
    assert message in output
    assert game["version"] == 3 + len(before)


def test_an_earlier_turn_is_corrected_and_a_greed_out_needs_no_dice(table):
    slips = ["fix", "fix 1 75", "fix 9 100", "fix 1 5000"]
    output, game = table("600", "115442", "", "0", *slips, "fix 1 350", "Correct turn 2 to 50", "u")
    for words in [
        "GREED OUT! 250 points lost.",
        "as in: fix 3 600",
        "Turn 9 has not ended.",
        "across the target",
        "CORRECTION: Ada's turn 1 is now 350, for a total of 350",
        "Bob's corrected turn of 50 is taken back.",
    ]:
        assert words in output
    assert scores(game) == [350, 0]


def test_a_digit_is_a_die_and_never_the_number_of_a_choice(table):
    output, game = table("115442", "1", "11152", "1115", "1", "1", "b")
    assert "keeps [1] for 100, making 100" in output
    assert scores(game) == [550, 0]


def test_an_e_is_asked_about_and_r_is_a_face_only_after_the_question(table):
    typed = ["DDDeGe", "x", "blue", "g", "dddg", "d r", "", "r", "r"]
    output, game = table(*typed, flags="--greed-dice")
    assert output.count("is die 4 the green E or the blue E?") == 2
    assert "rolls [D] [D] [D] [Eb] [G] [Eg]" in output
    assert "type the 1 die you rolled: r rolls [R] GREED OUT! 450 points lost." in output
    assert game["turn"]["seat"] == 1


def test_each_house_rule_is_explained_when_it_applies(table):
    rules = "--carry-over --roll-hot-dice --greed-out-penalty 500 --first-to-target --target 1000"
    carried = ["115442", "b", "h", "c", "111", "b", "", "b", "223346"]
    output, game = table(*carried, "0", "0", "0", "0", "?", "750", "y", flags=rules)
    for words in [
        "type c to start with 250 points at stake, and roll 3 dice",
        "take the carry-over (type c)",
        "Hot dice! You must roll all 6, with 550 at stake.",
        "the house rules say that you must roll all six again",
        "Three greed outs in a row!",
        "You have greeded out twice in a row. A third time costs you 250 points.",
        "Greed out penalty 500: A player who",
        "Banking 750, for a total of 1000, ends the game.",
        "The first to 1000 wins, with no final round.",
    ]:
        assert words in output
    assert game["reason"] == "reached_target"


def test_the_last_entry_before_an_ai_finishes_the_game_is_confirmed(table):
    flags = "--against easy --totals '4900, 0 50' --first ada"
    output, game = table("100", "223346", "undo", flags=flags)
    assert output.count("Go ahead?") == 1
    assert "This greed out ends the game once the AI has played." in output
    assert (scores(game), game["status"]) == ([5000, 0, 50], "playing")


@pytest.mark.parametrize("last_turn", [["1400"], ["111123", "b"]])
def test_a_losing_last_turn_is_confirmed_once(table, last_turn):
    output, game = table("2250", *last_turn, "", flags="--target 2000")
    assert re.search(r"1[04]00 does not beat 2250", output)
    assert (output.count("Go ahead?"), game["status"]) == (1, "playing")


@pytest.mark.parametrize("flags", ["--coach", ""])
def test_only_the_coach_questions_a_costly_move(table, flags):
    output, game = table("111123", "1b", "n", "h", flags=flags)
    assert ("Coach: that costs" in output) == bool(flags)
    assert scores(game) == [0 if flags else 100, 0]
    assert re.search(r"Risks \d+. Rolling \d dice greeds out \d+% of the time.", output)


def test_a_hint_gives_the_chance_of_being_overtaken(table, api):
    output, game = table("555234", "h", flags="--totals 4500,4400")
    best = api.get(f"/v1/games/{game['id']}/hint").json()["moves"][0]
    assert f"overtaken in the final round {best['overtaken_chance']:.1%} of the time" in output


def test_every_seat_is_resumed_by_link_or_by_account(server, api, table):
    output, game = table("100")
    play(re.search("greed play '(.*?)'", output)[1], typed=["200", "300"])
    play(f"{server.url}/#game={game['id']}", "--resume", typed=["400", "500"])
    assert scores(api.get(path_in(output)).json()) == [900, 600]


@pytest.mark.parametrize("flags", [[], ["--guest"]])
def test_a_family_is_asked_for_its_names_and_plays_again(server, api, monkeypatch, flags):
    monkeypatch.setattr(session, "is_interactive", lambda: True)
    typed = ["Ada", "Ada, ada", "Ada, Bob", "y", "500", "0", "y", "r", "50", "100"]
    output = play(server.url, "--real-dice", "--target", "500", *flags, typed=typed).output
    assert "Two players are called ada." in output
    again = api.get(f"{path_in(output)}/rematch").json()
    assert [(p["name"], p["score"]) for p in again["players"]] == [("Bob", 50), ("Ada", 100)]
    assert again["rules"]["pips"]
    assert all(("account" in player) != bool(flags) for player in again["players"])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "Name the others with --player"),
        ("--player ADA", "Two players are called ADA"),
        ("--player Bob --totals 1,250,900", "Give 2 totals"),
        ("--player Bob --totals 0,5000", "below the target of 5000"),
        ("--player Bob --first Cy", "--first: Give a person's name"),
    ],
)
def test_a_bad_table_names_its_cause(server, flags, cause):
    assert cause in play(server.url, "--real-dice", "--name", "Ada", *flags.split()).stderr
