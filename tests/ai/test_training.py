"""Training the value network."""

import numpy as np
import pytest

from greed.ai.between_turns import value_network
from greed.ai.solver import training


def test_a_little_training_brings_the_chances_nearer_to_the_solved_turns(monkeypatch):
    monkeypatch.setattr(training, "_GAMES_AT_ONCE", 8)
    monkeypatch.setattr(training, "_TURNS_PER_ROUND", 160)
    random = np.random.default_rng(0)
    untrained, trained = training._new_layers(random), training.train(2, seed=2)
    turns = training._self_play(trained, random)
    examples = [next(turns) for _ in range(200)]

    def error(layers):
        def of(each):
            output = value_network.activations(each.features, layers)[-1]
            return abs(value_network.combine(each.guess, output) - each.solved) * each.weights

        return sum(of(each).sum() for each in examples)

    assert error(trained) < 0.8 * error(untrained)
    assert examples[0].solved.sum(axis=2) == pytest.approx(1)
