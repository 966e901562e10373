"""A small neural network that refines the estimates under three house rules.

A table of two players' scores cannot show a `greed_out_penalty` that is near, who will be first to
the target under `first_to_target`, or a `carry_over` that grows as it passes from player to player.
Looking two turns ahead still leaves errors of several points. The network has learned these effects
by playing against itself: see `solver.training`. Two were trained separately, and their outputs are
averaged, because their largest errors are in different positions.

It runs once for each player, and returns the log of a factor for that player's plain estimate. Its
inputs are chances, or distances measured in typical turns, so one network serves any scoring,
target and number of seats. Every input is bounded, so unusual rules cannot make it run wild.

Points are in steps, and an axis of players starts with the one whose turn is about to start.
"""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from greed.ai.between_turns import main_phase
from greed.ai.position import least_bank_steps
from greed.ai.rolls import Floats, Ints, roll_table
from greed.ai.turn import beats_by_dice
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP, HouseRules

Singles = NDArray[np.float32]
Layers = list[Singles]  # The last row of each matrix holds its biases.

WEIGHTS_FILES = {n: files("greed.ai.tables") / f"value_network_{n}.npz" for n in (1, 2)}
FRESH = DICE  # The column for a fresh turn. Those before it take the offer, by dice left - 1.


class Starts(NamedTuple):
    """Some positions at the start of a turn."""

    rules: HouseRules
    scores: Ints  # (positions, players)
    greed_outs: Ints  # (positions, players)
    offers: Ints  # (positions,): the steps on offer, or 0.
    chasers: Ints  # (positions,): how many have a last turn to take, or 0 in the main phase.
    plain: Floats  # (positions, players): the chances as estimated without the network.

    def only(self, rows: NDArray[Any]) -> "Starts":
        return Starts(self.rules, *(array[rows] for array in self[1:]))


def covers(rules: HouseRules) -> bool:
    return rules.carry_over or rules.first_to_target or rules.greed_out_penalty > 0


def chances(starts: Starts, layers: Layers | None = None) -> Floats:
    """Return the chances for each way to start the turn, with shape (positions, 7, players)."""
    features, guess = inputs(starts)
    networks = [layers] if layers else list(map(_shipped, WEIGHTS_FILES))
    return combine(guess, np.mean([activations(features, each)[-1] for each in networks], axis=0))


def activations(features: Singles, layers: Layers) -> list[Singles]:
    """Return the input, each hidden layer and the output, with a row for each player."""
    values = [features.reshape(-1, features.shape[-1])]
    for layer in layers:
        value = values[-1] @ layer[:-1]
        value += layer[-1]
        values.append(value if layer is layers[-1] else np.maximum(value, 0, out=value))
    return values


def combine(guess: Floats, output: Singles) -> Floats:
    """Multiply each player's guessed chance by their factor, and scale them to add up to 1."""
    weights = guess * np.exp(output.reshape(len(guess), -1, DICE + 1).swapaxes(1, 2))
    scaled: Floats = weights / weights.sum(axis=2, keepdims=True)
    return scaled


def inputs(starts: Starts) -> tuple[Singles, Floats]:
    """Return the features, (positions, players, features), and the guess that they refine.

    Any change here needs the network to be trained again.
    """
    rules, scores, greed_outs, offers, chasers, plain = starts
    beats, busts = beats_by_dice(rules.scorer), roll_table(rules.scorer).bust
    turn, seats = beats[:, -1].sum(), scores.shape[1]  # `turn` is the size of a typical turn.
    order, offer, in_final_round = np.arange(seats), offers[:, None], chasers[:, None] > 0
    to_play = ~in_final_round | (order < chasers[:, None])
    top = scores.max(axis=1, keepdims=True)
    least = np.where(scores, least_bank_steps(rules, 1), least_bank_steps(rules, 0)) - 1
    # What each player has to beat: to end the game, and to pass the player before them if both
    # bank the same carry-over.
    to_go = np.maximum(np.where(in_final_round, top, rules.target // STEP - 1) - scores, least)
    behind = np.roll(scores, 1, axis=1) - scores
    behind[:, 0] -= offers

    def chance_to_beat(steps: Ints, dice: int = DICE) -> Floats:
        return beats[:, dice - 1].take(steps, mode="clip")

    reaches = chance_to_beat(to_go) * to_play
    none_yet = (1 - reaches).cumprod(axis=1)  # That nobody up to this player reaches their goal.
    first_to_reach = -np.diff(none_yet, axis=1, prepend=1)
    penalty = 2 * np.tanh(np.minimum(scores, rules.greed_out_penalty // STEP) / (2 * turn))
    if_taken = _if_offer_is_banked(starts, to_play, round(turn / 4))
    own = _stacked(
        plain,
        if_taken,
        np.log(plain + 1e-4) / 4 + 1,
        np.log(if_taken + 1e-4) / 4 + 1,
        reaches,
        first_to_reach,
        first_to_reach / (1.1 - none_yet[:, -1:]),
        2 / (2 + to_go),
        chance_to_beat(to_go, 3),
        chance_to_beat(to_go - offer),
        chance_to_beat(to_go - offer, 3),
        np.tanh(to_go / (5 * turn)),
        np.tanh((to_go - offer) / turn),
        np.tanh((to_go - offer) / (4 * turn)),
        np.tanh((top - scores) / (3 * turn)),
        np.tanh(behind / (2 * turn)),
        chance_to_beat(behind, 2),
        chance_to_beat(behind, 4),
        chance_to_beat(least),
        to_play,
        1 / (1 + order),
        order == seats - 1,
        penalty,
        penalty * (greed_outs == 1),
        penalty * (greed_outs == 2),
    )
    needed = np.where(in_final_round, to_go, least)[:, 0] - offers
    succeeds = beats.take(needed, axis=0, mode="clip")  # By the number of dice on offer.
    shared = np.hstack(
        [
            own[:, 0],
            own[:, 1],
            own[:, -1],
            (own * plain[..., None]).sum(axis=1),
            succeeds,
            beats.take(to_go[:, 0] - offers, axis=0, mode="clip"),
            _stacked(
                np.tanh(offers / (2 * turn)),
                np.tanh(offers / (8 * turn)),
                chance_to_beat(offers),
                none_yet[:, -1],
                chasers > 0,
                1 / to_play.sum(axis=1),
                2 / seats,
                rules.carry_over,
                rules.first_to_target,
                rules.roll_hot_dice,
                10 / (turn + 10),
                20 * busts[-1],
                chance_to_beat(np.array(round(turn)), 2) * 4,
                chance_to_beat(np.array(round(turn))),
                chance_to_beat(np.array(round(3 * turn))) * 4,
            ),
        ],
        dtype=np.float32,
    )
    for_everyone = np.broadcast_to(shared[:, None], (len(own), seats, shared.shape[1]))
    neighbours = np.roll(own, 1, axis=1), np.roll(own, -1, axis=1)
    features = np.concatenate([own, *neighbours, for_everyone], axis=2)

    taken = np.hstack([succeeds, np.zeros_like(offer)])[..., None]
    return features, taken * if_taken[:, None] + (1 - taken) * plain[:, None]


def _if_offer_is_banked(starts: Starts, to_play: NDArray[np.bool_], gain: int) -> Floats:
    """Return rough chances for after the first player banks the offer and `gain` more steps."""
    rules, scores, _, offers, chasers, _ = starts
    target, fresh = rules.target // STEP, beats_by_dice(rules.scorer)[:, -1]
    totals = scores[:, 0] + offers + gain
    totals = np.where(chasers, np.maximum(totals, scores.max(axis=1) + 1), totals)

    # If that ends the main phase, each rival may overtake, afresh or with the offer passed on.
    weights = fresh.take(totals[:, None] - scores, mode="clip")
    passed_on = fresh.take(scores[:, :1] - scores, mode="clip") * 0.4 ** np.arange(scores.shape[1])
    weights = (weights + passed_on) * to_play
    weights *= 1e-3 if rules.first_to_target else 1
    weights[:, 0] = 1
    rough: Floats = weights / weights.sum(axis=1, keepdims=True)

    if (short := (totals < target) & (chasers == 0)).any():
        after = np.column_stack([scores[short, 1:], totals[short]])
        rough[short] = np.roll(main_phase.from_pairs(after, rules), 1, axis=1)
    return rough


def _stacked(first: Any, *others: Any) -> Singles:
    """Stack features on a new last axis. The others are broadcast to the shape of the first."""
    stack = np.empty((1 + len(others), *first.shape), np.float32)
    for index, feature in enumerate((first, *others)):
        stack[index] = feature
    return np.moveaxis(stack, 0, -1)


@cache
def _shipped(number: int) -> Layers:
    with WEIGHTS_FILES[number].open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return list(arrays.values())
