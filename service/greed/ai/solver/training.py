"""Trains `between_turns.value_network` by fitted value iteration, and saves it in the package.

    python -m greed.ai.solver.training NUMBER

NUMBER says which of the two networks to replace, 1 or 2. The network plays itself under random
house rules. Each turn is solved exactly, with the network's chances for what follows it. The result
is more accurate than the network's own chances for the start of that turn, so the network is
trained toward it. Points are in steps.
"""

import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from numpy.random import Generator

from greed.ai.between_turns import value_network
from greed.ai.between_turns.lookup import (
    after_turn,
    needs_network,
    next_starts,
    refined,
    with_bust_counted,
)
from greed.ai.between_turns.value_network import FRESH, Layers, Singles, Starts
from greed.ai.position import Scoreboard, least_bank_steps
from greed.ai.rolls import Floats, Ints, RollTable, roll_table
from greed.ai.solver.turns import compiled
from greed.ai.turn import NO_BANK, beats_by_dice
from greed.rules.faces import DICE, FACES
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, PRESETS, STEP, HouseRules
from greed.rules.limits import MAX_SEATS, MIN_SEATS
from greed.rules.scoring import COMBINATIONS, STRAIGHTS, Alike, Scoring

_HIDDEN = (128, 96, 64)
_ROUNDS = 400
_TURNS_PER_ROUND, _STEPS_PER_ROUND, _ROUNDS_KEPT = 1000, 400, 24
_PLAYERS_PER_STEP = 256  # For each number of seats.
_GAMES_AT_ONCE, _OFFERS_PER_TURN = 40, 6
_LONGEST_GAME = 80  # In turns. A few long games must not crowd out the rest.
_LEARNING_RATE = 2e-3
_RANDOM_BANKS = 0.08  # The share of turns that end at random, since people do not play perfectly.
_RANDOM_COUNTS = 0.15  # The share that start with random greed outs, since two in a row are rare.
_LARGE_ERROR, _LARGEST_WEIGHT = 0.01, 5
_SEATS = (2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8)


class Examples(NamedTuple):
    """The network's inputs for some positions with the same number of seats, and its targets."""

    features: Singles
    guess: Floats
    solved: Floats
    weights: Floats  # (positions, 7, 1): 0 for a way to start the turn that is not on offer.


def train(rounds: int, seed: int) -> Layers:
    """Alternate play and gradient descent, at a learning rate that falls to 0."""
    random = np.random.default_rng(seed)
    layers = _new_layers(random)
    optimiser, turns = _Adam(layers), _self_play(layers, random)
    recent: dict[int, deque[Examples]] = {
        seats: deque(maxlen=_ROUNDS_KEPT) for seats in range(MIN_SEATS, MAX_SEATS + 1)
    }
    for done in range(rounds):
        played = list(islice(turns, _TURNS_PER_ROUND))
        for seats, kept in recent.items():
            if fitting := [each for each in played if each.features.shape[1] == seats]:
                kept.append(Examples(*map(np.concatenate, zip(*fitting, strict=True))))
        rate = _LEARNING_RATE * min((done + 1) / 5, 1 - done / rounds)
        for _ in range(_STEPS_PER_ROUND):
            batches = [_batch(kept, random) for kept in recent.values() if kept]
            optimiser.step([_gradients(batch, layers) for batch in batches], rate)
        print(f"Round {done + 1} of {rounds}", end="\r", file=sys.stderr)
    return layers


def _self_play(layers: Layers, random: Generator) -> Iterator[Examples]:
    """Yield each turn's examples for ever, from many games at once so that they are well mixed."""

    def games() -> Iterator[Examples]:
        while True:
            rules = _random_rules(random)
            for seats in random.choice(_SEATS, 3):  # New rules take a while to prepare.
                yield from _game(rules, seats, layers, random)

    for turns in zip(*(games() for _ in range(_GAMES_AT_ONCE)), strict=True):
        yield from turns


def _random_rules(random: Generator) -> HouseRules:
    def rarely(share: float, least: int, most: int) -> int:
        return (
            int(random.integers(least // STEP, most // STEP + 1)) * STEP * (random.random() < share)
        )

    rules = PRESETS[random.choice(list(PRESETS), p=(0.55, 0.25, 0.1, 0.1))]
    race, penalty = random.random() < 0.35, rarely(0.2, 50, 1000) or rarely(0.25, 1000, 1000)
    return replace(
        rules,
        target=rarely(0.25, 500, 5000) or rarely(0.1, 5000, 20_000) or rules.target,
        opening_score=rarely(0.15, 50, 1000) or rules.opening_score,
        minimum_bank=rarely(0.4 if penalty else 0.2, 200, 1000),
        spare_dice=random.random() < 0.85,
        scoring=_random_scoring(rules.scoring, random) if random.random() < 0.2 else rules.scoring,
        roll_hot_dice=random.random() < 0.2,
        first_to_target=race,
        greed_out_penalty=penalty,
        carry_over=not (race or penalty) or random.random() < 0.4,
    )


def _random_scoring(preset: Scoring, random: Generator) -> Scoring:
    richness = random.lognormal(0.1, 0.5)

    def varied(points: int) -> int:
        return min(round(points * richness * random.lognormal(0, 0.3) / STEP) * STEP, 10_000)

    alike = {face: sorted(max(varied(n), 300) for n in preset.alike.of(face)) for face in FACES}
    others = {name: varied(1000) * (random.random() < 0.5) for name in (*COMBINATIONS, *STRAIGHTS)}
    return Scoring(Alike(*(tuple(each) for each in alike.values())), **others)  # type: ignore[arg-type]


def _game(rules: HouseRules, seats: int, layers: Layers, random: Generator) -> Iterator[Examples]:
    rolls, typical = roll_table(rules.scorer), beats_by_dice(rules.scorer)[:, -1].sum()
    start, points, dice = _random_start(rules, seats, random), 0, DICE
    for _ in range(_LONGEST_GAME):
        if rules.greed_out_penalty and random.random() < _RANDOM_COUNTS:
            start = start._replace(
                greed_outs=random.integers(GREED_OUTS_TO_PENALTY, size=(1, seats))
            )
        board = _scoreboard(start)
        offers = np.array([points])
        if rules.carry_over:  # One solved turn also gives the value of any other offer.
            others = random.lognormal(0.5, 0.9, _OFFERS_PER_TURN - 2) * typical
            offers = np.array([points, 0, *np.minimum(others + 1, board.scores[-1])], np.intp)
        goal = min(max(board.target, *board.scores) - board.scores[0], 12 * typical)
        banks = np.arange(int(max(offers.max(), goal) + 7 * typical))
        after_banks, if_bank = _outcomes(board, banks, layers)
        after_bust, if_bust = after_banks.only(banks[:1]), if_bank[:1].copy()
        if board.greed_outs:
            after_bust, if_bust = _outcomes(with_bust_counted(board), banks[:1], layers)
        if_bank[: least_bank_steps(rules, board.scores[0])] = NO_BANK
        if rules.roll_hot_dice:
            if_bank[:-1, -1] = NO_BANK
        rolled = _solve_turn(rolls, if_bank, if_bust[0, 0])
        yield _examples(start, offers, rolled)

        if rolled[points, dice - 1, 0] <= rolled[0, -1, 0]:
            points, dice = 0, DICE
        points, dice = _play_turn(rolls, if_bank, rolled, points, dice, random)
        if random.random() < _RANDOM_BANKS:
            points = min(points + int(random.exponential(typical)), len(banks) - 1)
            dice = int(random.integers(1, DICE))
        if board.chasers is not None and board.scores[0] + points == max(board.scores):
            points = 0  # `_scoreboard` does not know who wins a tie.
        start = after_banks.only(banks[points : points + 1]) if points else after_bust
        if not needs_network(start)[0]:
            return
        if not rules.carry_over:
            points, dice = 0, DICE


def _random_start(rules: HouseRules, seats: int, random: Generator) -> Starts:
    """Errors are largest near the end, so most games start part of the way through."""
    behind = random.uniform(0, 1, seats) * random.uniform(0.1, 1)
    progress = random.uniform(0.3, 1) * (random.random() < 0.7)
    scores = ((1 - behind) * progress * rules.target / STEP).astype(int)
    board, passes = Scoreboard(tuple(scores.tolist()), rules), np.arange(1)
    return next_starts(board, passes, after_turn(board, passes))


def _scoreboard(start: Starts) -> Scoreboard:
    scores, chasers = tuple(start.scores[0].tolist()), int(start.chasers[0])
    counts = tuple(start.greed_outs[0].tolist()) if start.rules.greed_out_penalty else ()
    leader = scores.index(max(scores))
    return Scoreboard(scores, start.rules, chasers - 1 if chasers else None, leader, counts)


def _outcomes(board: Scoreboard, banks: Ints, layers: Layers) -> tuple[Starts, Floats]:
    """Return the position after each bank, and the chances by bank, dice left - 1 and player."""
    plain = after_turn(board, banks)
    chances = refined(board, banks, plain, layers)
    return next_starts(board, banks, plain), chances.repeat(DICE // chances.shape[1], axis=1)


def _examples(start: Starts, offers: Ints, rolled: Floats) -> Examples:
    each = np.zeros_like(offers)
    starts = start.only(each)._replace(offers=offers)
    solved = np.concatenate([rolled[offers], rolled[each, -1:]], axis=1)
    weights = np.ones((len(offers), DICE + 1, 1))
    weights[offers == 0, :FRESH] = 0
    weights[:, FRESH] = 2 if start.rules.carry_over else _OFFERS_PER_TURN
    return Examples(*value_network.inputs(starts), solved, weights)


@compiled
def _solve_turn(rolls: RollTable, banks: Floats, if_bust: Floats) -> Floats:
    """Return every player's chance after rolling, by turn points and dice - 1, as `banks` is.

    The mover banks in the last row, and any more points than that count as the last row.
    """
    rows, _, players = banks.shape
    chances = np.empty((rows + rolls.most_points, DICE, players))
    chances[:rows], chances[rows:] = banks, banks[-1]
    own, flat = chances[..., 0].copy().ravel(), chances.reshape(-1, players)
    rolled = np.zeros_like(banks)
    first_choice, jump = rolls.first_choice.astype(np.uint32), rolls.jump.astype(np.uint32)
    for row in range(rows - 2, -1, -1):
        ahead = own[row * DICE :]
        for left in range(DICE):
            here = rolled[row, left]
            for kind in range(rolls.first_class[left], rolls.first_class[left + 1]):
                best = jump[first_choice[kind]]
                for choice in range(first_choice[kind], first_choice[kind + 1]):
                    best = jump[choice] if ahead[jump[choice]] > ahead[best] else best
                for player in range(players):
                    here[player] += rolls.chance[kind] * flat[row * DICE + best, player]
            for player in range(players):
                here[player] += rolls.bust[left] * if_bust[player]
            if here[0] > ahead[left]:
                ahead[left], chances[row, left] = here[0], here
    return rolled


def _play_turn(
    rolls: RollTable, banks: Floats, rolled: Floats, points: int, dice: int, random: Generator
) -> tuple[int, int]:
    """Roll and play the best moves. Return the steps banked, or 0 for a bust, and the dice left."""
    best = np.maximum(banks[..., 0], rolled[..., 0]).ravel()
    while True:
        first, end = rolls.first_class[dice - 1 : dice + 1]
        kind = first + rolls.chance[first:end].cumsum().searchsorted(random.random())
        if kind == end:
            return 0, DICE
        states = points * DICE + rolls.jump[rolls.first_choice[kind] : rolls.first_choice[kind + 1]]
        points, column = divmod(int(states[best.take(states, mode="clip").argmax()]), DICE)
        points, dice = min(points, len(banks) - 1), column + 1
        if banks[points, column, 0] >= rolled[points, column, 0]:
            return points, dice


def _batch(kept: deque[Examples], random: Generator) -> Examples:
    examples = kept[random.integers(len(kept))]
    positions, seats, _ = examples.features.shape
    chosen = random.integers(positions, size=_PLAYERS_PER_STEP * _SEATS.count(seats) // (seats + 2))
    return Examples(*(array[chosen] for array in examples))


def _gradients(batch: Examples, layers: Layers) -> Layers:
    """Return the gradient of the cross-entropy for each layer, by backpropagation.

    An example weighs more the larger its error, because it is the worst errors that mislead.
    """
    *values, output = value_network.activations(batch.features, layers)
    error = value_network.combine(batch.guess, output) - batch.solved
    emphasis = 1 + abs(error).max(axis=2, keepdims=True) / _LARGE_ERROR
    error *= batch.weights * np.minimum(emphasis, _LARGEST_WEIGHT)
    slope = error.swapaxes(1, 2).reshape(output.shape).astype(np.float32)
    gradients = []
    for layer, value in zip(reversed(layers), reversed(values), strict=True):
        gradients.append(np.vstack([value.T @ slope, slope.sum(axis=0)]))
        if layer is not layers[0]:
            slope = (slope @ layer[:-1].T) * (value > 0)
    return gradients[::-1]


class _Adam:
    """Kingma and Ba's optimiser. It changes the layers in place."""

    def __init__(self, layers: Layers) -> None:
        self._state = [(each, np.zeros_like(each), np.ones_like(each)) for each in layers]

    def step(self, gradients: list[Layers], rate: float) -> None:
        for (layer, mean, square), *parts in zip(self._state, *gradients, strict=True):
            gradient = sum(parts)
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 + 1e-12 - square)
            layer -= rate * mean / np.sqrt(square)


def _new_layers(random: Generator) -> Layers:
    """Return random layers whose output is 0, so that training starts from the plain estimate."""
    features, _ = value_network.inputs(_random_start(HouseRules(), MIN_SEATS, random))
    layers = [
        random.normal(0, (2 / before) ** 0.5, (before + 1, after)).astype(np.float32)
        for before, after in pairwise((features.shape[-1], *_HIDDEN, DICE + 1))
    ]
    layers[-1][:] = 0
    return layers


@click.command()
@click.argument("number", type=click.Choice(value_network.WEIGHTS_FILES))
def main(number: int) -> None:
    np.savez_compressed(Path(str(value_network.WEIGHTS_FILES[number])), *train(_ROUNDS, number))


if __name__ == "__main__":
    main()
