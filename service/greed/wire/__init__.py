"""The wire model: every reply of the API, defined once as a documented struct.

Routes return these structs, the OpenAPI spec is derived from them, and the Python client decodes
replies into them. So this package must not import Flask, Redis or NumPy. Start at base.py, and then
read game.py.

A struct's name, docstring and order of fields all appear in generated SDKs. So never rename one,
and add a new field after the others.
"""

from greed.wire.accounts import (
    Account,
    IssuedKey,
    Notice,
    NoticePage,
    Standing,
    StandingPage,
    Webhook,
    WebhookMessage,
)
from greed.wire.advice import (
    Advice,
    Hint,
    MistakeTotal,
    RankedMove,
    Review,
    ReviewDecision,
    ReviewMoment,
    ReviewPosition,
    SeatReview,
)
from greed.wire.base import Reply
from greed.wire.convert import copied, from_json, to_json
from greed.wire.events import EVENTS, Event, EventPage, Log, MoveResult, Replay, UnknownEvent
from greed.wire.game import (
    Carry,
    CreatedGame,
    Fairness,
    FinalRound,
    Game,
    GamePage,
    JoinedGame,
    KeptDice,
    OwnSeats,
    Player,
    Reservation,
    Seat,
    SeatToken,
    SetAsideOption,
    Start,
    Step,
    Turn,
)
from greed.wire.house_rules import Alike, Rules, Scoring
from greed.wire.rule_book import (
    Combination,
    Explanation,
    FaceInfo,
    HouseRule,
    Limits,
    Preset,
    RuleBook,
    Score,
    ScoringRow,
)
from greed.wire.service import Health, Problem
from greed.wire.strategy import CardConditions, CardLoss, CardRow, CardSection, StrategyCard

__all__ = [
    "EVENTS",
    "Account",
    "Advice",
    "Alike",
    "CardConditions",
    "CardLoss",
    "CardRow",
    "CardSection",
    "Carry",
    "Combination",
    "CreatedGame",
    "Event",
    "EventPage",
    "Explanation",
    "FaceInfo",
    "Fairness",
    "FinalRound",
    "Game",
    "GamePage",
    "Health",
    "Hint",
    "HouseRule",
    "IssuedKey",
    "JoinedGame",
    "KeptDice",
    "Limits",
    "Log",
    "MistakeTotal",
    "MoveResult",
    "Notice",
    "NoticePage",
    "OwnSeats",
    "Player",
    "Preset",
    "Problem",
    "RankedMove",
    "Replay",
    "Reply",
    "Reservation",
    "Review",
    "ReviewDecision",
    "ReviewMoment",
    "ReviewPosition",
    "RuleBook",
    "Rules",
    "Score",
    "Scoring",
    "ScoringRow",
    "Seat",
    "SeatReview",
    "SeatToken",
    "SetAsideOption",
    "Standing",
    "StandingPage",
    "Start",
    "Step",
    "StrategyCard",
    "Turn",
    "UnknownEvent",
    "Webhook",
    "WebhookMessage",
    "copied",
    "from_json",
    "to_json",
]
