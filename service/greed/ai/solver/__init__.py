"""The solver that builds the tables, for `greed solve`. It is the only code that needs Numba.

Start reading at `games.solve_greed`. It works backwards from the end of the game:

- `final_round` solves the final round, adding one chaser at a time.
- `main_phase` solves every set of scores. Scores never fall, so it takes them in stages, in order
  of the players' total distance from the target. A bank always leads to an earlier stage.
- A bust changes no score and only passes the turn, so the positions with the same scores depend on
  each other. `cycles` solves each such group by iterating best responses.
- `turns` finds one best response, by backward induction over the turn, with no choice pruned. It is
  the inner loop, and solves several turns at once with the vector instructions in `simd`.
- `checkpoints` saves each finished stage, and `storage` turns the solution into a table.

The solver knows the dice only as a `RollTable`. It can therefore also solve the game Pig, whose
published solution is a check on the method.

`training` stands apart. It trains the network that refines estimates where no table is solved.
"""
