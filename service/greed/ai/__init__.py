"""The AI: its levels of play, advice on a position, and reviews of finished games.

All three rest on one number, a player's chance of winning if everyone plays perfectly. It is found
by dynamic programming, in two parts:

- Between turns, the chances depend only on the scores. `solver` computes them offline, `tables`
  stores them, and `between_turns` looks them up, or estimates them where no table fits.
- Within a turn, they also depend on the turn points and the dice left. That is too much to store,
  so `plans` solves the current turn on demand, with the backward induction in `turn`.

Start reading at `advice.advise`, and follow it through `optimal` and `plans`.

These terms are used throughout:

- step: 50 points. Every score is a multiple of it. A `Position` holds points, but a `Scoreboard`
  and every array hold steps.
- mover: the player whose turn it is. An axis of "players" leaves out those who have resigned, and
  runs in playing order from the mover. An axis of "seats" is in seat order.
- bust: a roll that scores nothing and loses the turn points. Players call it a greed out.
- main phase: the game until someone banks the target. That player, the opener, opens the final
  round.
- chaser: a player who has yet to take their last turn in the final round.
- to_go: `target - score - 1`, in steps. Tables are indexed by it, so 0 is one step short of the
  target.
"""
