"""Each player's chance of winning between two turns, from a table or else from an estimate.

Start reading at `lookup.after_turn`, which chooses the source:

- `main_phase` covers the game before anyone has banked the target.
- `final_round` covers the rest.
- `coarse_game` makes an approximate two-seat table for scoring that nobody has solved.
- `carry_over` corrects any of these for the offer that a bank makes to the next player.

Only what follows the current turn is ever estimated. The turn itself is always solved in full.
`lookup.is_exact` says whether an estimate is involved, and `benchmarks/ai_estimates.py` measures
how much the estimates lose.
"""
