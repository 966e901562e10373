"""The rules of Greed, as pure functions. Times and dice are passed in, and nothing is stored.

Start with `state` (a game), `actions` (what may be asked) and `events` (what has happened).
`decide` turns an action into events or a refusal, and `evolve` applies an event to a game.
`audit` runs a whole log through both. `scoring` says what dice are worth. Each of the other modules
holds one rule or one check.
"""
