"""Each player's chance of winning between two turns, from a table or else from an estimate.

Start reading at `lookup.after_bank`, which chooses the source:

- `main_phase` covers the game before anyone has banked the target.
- `final_round` covers the rest.
- `coarse_game` makes an approximate two-seat table for scoring that nobody has solved.
- `value_network` refines any of these for carry-overs, penalties and a race to the target.

Only what follows the current turn is ever estimated. The turn itself is always solved in full.
`lookup.is_exact` says whether an estimate is involved, and `docs/explanation/solver.md` says how
accurate the estimates are.
"""
