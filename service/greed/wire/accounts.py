"""An account, with its notices, its standings and its webhook."""

from typing import Annotated, Literal

from greed.wire.base import ACCOUNT_ID, GAME_ID, TIME, Reply, Time, doc, values_so_far

NoticeType = Literal["challenged", "game_started", "your_turn", "game_finished"]

WEBHOOK_URL = "https://bot.example.com/greed"


class Account(Reply):
    """An account. Whoever has its key acts as the account."""

    id: Annotated[
        str,
        doc(
            "The account's id. It is not secret: others use it to challenge the account.",
            ACCOUNT_ID,
        ),
    ]
    name: Annotated[str, doc("The account's name.", "Ada")]
    created_at: Annotated[Time, doc("When the account was created.", TIME)]


class PublicAccount(Reply):
    """What anyone who has an account's id may know about it."""

    id: Annotated[str, doc("The account's id.", ACCOUNT_ID)]
    name: Annotated[str, doc("The account's name.", "Ada")]


class IssuedKey(Reply):
    """The account and its key. Save the key, because you cannot fetch it later."""

    account: Account
    key: Annotated[str, doc("Send this with each request, as `Authorization: Bearer <key>`.")]


class Notice(Reply):
    """Something happened in one of your games. Fetch the game, as it may have changed since."""

    number: Annotated[
        int, doc("The notice's number. An account's notices count from 1, with no gaps.", 7)
    ]
    type: Annotated[str, doc(f"What happened. {values_so_far(NoticeType)}", "your_turn")]
    at: Annotated[Time, doc("When it happened.", TIME)]
    game_id: Annotated[str, doc("The id of the game in which it happened.", GAME_ID)]
    version: Annotated[int, doc("The version of the event that caused the notice.", 3)]
    seat: Annotated[
        int | None,
        doc(
            "The seat of yours that the notice is about. It is null if you host the game and "
            "have no seat.",
            0,
        ),
    ]
    ref: Annotated[
        str | None,
        doc(
            "The `ref` of that seat, which tells you which of your users to notify. It is null "
            "if the seat has none."
        ),
    ]
    host: Annotated[
        str | None,
        doc(
            "The id of the account that created the game. It is null if there is none.", ACCOUNT_ID
        ),
    ]


class NoticePage(Reply):
    """A page of notices."""

    notices: Annotated[tuple[Notice, ...], doc("The notices, oldest first and with no gaps.")]
    next_after: Annotated[int, doc("Send this as `after` in your next request.", 7)]
    has_more: Annotated[bool, doc("Whether there are more notices that you can fetch at once.")]


class Standing(Reply):
    """The results of one player: an account, one of an account's users, or an AI level."""

    account: Annotated[
        str | None,
        doc(
            "The id of the player's account. It is null for an AI, for a deleted account, and in "
            "a table that is read with a game's id.",
            ACCOUNT_ID,
        ),
    ]
    ref: Annotated[
        str | None,
        doc(
            "The account's own id for this user. It is null if the account played as itself, and "
            "whenever `account` is null."
        ),
    ]
    name: Annotated[
        str | None,
        doc(
            "The account's present name, or the name that a league's host gave it. A `ref` or a "
            "guest has the name that they last used. It is null for an AI and a deleted account.",
            "Ada",
        ),
    ]
    level: Annotated[str | None, doc("The AI's level. It is null for a human.")]
    games: Annotated[
        int,
        doc(
            "The number of games played. A game in which an AI level had two seats counts once "
            "for that level.",
            12,
        ),
    ]
    wins: Annotated[int, doc("The number of games won.", 7)]
    expected_wins: Annotated[
        float,
        doc(
            "The number of wins that the player's decisions would have earned with average dice.",
            5.81,
        ),
    ]
    luck: Annotated[
        float,
        doc("The wins that the dice added or took away. It equals `wins - expected_wins`.", 1.19),
    ]
    mistakes: Annotated[
        float | None,
        doc(
            "The average chance of winning that the player gave away in a game. A game counts if "
            "the player made at least five decisions in it, or resigned. It is null if no game "
            "counts.",
            0.042,
        ),
    ]
    mistakes_margin: Annotated[
        float | None,
        doc(
            "The 95% margin of error of `mistakes`. It is null while the row is `provisional`.",
            0.015,
        ),
    ]
    provisional: Annotated[bool, doc("Whether fewer than five games count toward `mistakes`.")]
    display_name: Annotated[
        str | None,
        doc(
            "The name to show. It is `name`, with a number added if an older row on this page has "
            "that name, as in `Ada (2)`. It is null if `name` is.",
            "Ada",
        ),
    ]
    win_rate_low: Annotated[
        float,
        doc(
            "The lower end of the 95% confidence interval of `wins / games`. If two players' "
            "intervals overlap, their wins do not show who is better.",
            0.32,
        ),
    ]
    win_rate_high: Annotated[
        float,
        doc(
            "The upper end of the 95% confidence interval of `wins / games`. If two players' "
            "intervals overlap, their wins do not show who is better.",
            0.807,
        ),
    ]
    other_names: Annotated[
        tuple[str, ...],
        doc(
            "Up to five other names under which this row's games were played, latest first. An "
            "account's former names are not among them. It is left out if there are none.",
            ["Ada L"],
        ),
    ] = ()
    your_wins: Annotated[
        int | None,
        doc(
            "How many of this row's games you won, playing as yourself and not as a `ref`. It is "
            "left out of a table that is read with a game's id, and of a row that has games from "
            "before release 1.3.",
            4,
        ),
    ] = None


class StandingPage(Reply):
    """A page of standings."""

    standings: Annotated[
        tuple[Standing, ...],
        doc(
            "The players, in the `order` that you asked for. By default the lowest `mistakes` "
            "comes first, and provisional rows come last."
        ),
    ]
    next_cursor: Annotated[
        str | None, doc("Send this as `cursor` to get the next page. It is null on the last page.")
    ]


class Ruling(Reply):
    """The host's ruling on a finished game. It counts in the host's standings and league."""

    winner: Annotated[int | None, doc("The seat that gets the win. It is null if `void`.", 1)]
    void: Annotated[bool, doc("Whether the game counts for nobody.")]
    at: Annotated[Time, doc("When the ruling was made.", TIME)]


class Webhook(Reply):
    """Your webhook, and how far it has got."""

    url: Annotated[str, doc("The URL that your notices are posted to.", WEBHOOK_URL)]
    delivered: Annotated[int, doc("The notices after this number are still to be sent.", 7)]
    failing_since: Annotated[
        Time | None,
        doc(
            "When the current run of failed attempts began. It is null if the last one succeeded.",
            TIME,
        ),
    ]
    last_error: Annotated[
        str | None,
        doc("Why the last attempt failed, in words for a person. It is null if it succeeded."),
    ]


class WebhookMessage(Reply):
    """The body of a request to your webhook."""

    type: Annotated[
        str, doc("The notice's `type`. Answer 2xx to a type that you do not know.", "your_turn")
    ]
    timestamp: Annotated[Time, doc("The notice's `at`.", TIME)]
    data: Notice
