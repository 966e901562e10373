"""Turns the solver's chances into something that a person can learn from.

- `facts` says why a move is good or bad, and names its kind of mistake. Start reading there.
- `decisions` grades and explains each decision of a game, for its review.
- `card_maker` lays out a strategy card, and `card_numbers` finds the numbers on it.
  `preset_cards` holds those that ship ready made.
"""
