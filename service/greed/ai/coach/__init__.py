"""Turns the solver's chances into something that a person can learn from.

- `facts` says why a move is good or bad, and names its kind of mistake. Start reading there.
- `decisions` grades and explains each decision of a game, for its review.
- `card_maker` lays out a strategy card, with thresholds from `card_numbers` and bonuses from
  `card_bonuses`.
"""
