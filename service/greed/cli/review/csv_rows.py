"""A game's decisions as rows of CSV, for spreadsheets and for data tools."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from greed.games.replay import Replay
from greed.support.text import excerpt
from greed.support.times import format_time
from greed.wire import RankedMove, Review

_COLUMNS = """
    game_id version seat name turn score rival_score final_round turn_points roll
    kept action best_kept best_action win_probability best_win_probability cost grade mistake
    points_at_stake dice_left greed_out_chance overtaken_chance
    ref account level result final_score luck time source
"""
# Excel needs the byte-order mark to read UTF-8. pandas and DuckDB skip it.
HEADER = "\N{BYTE ORDER MARK}" + ",".join(_COLUMNS.split()) + "\r\n"

# Text that a spreadsheet or pandas would take for a formula, a number, a date or a missing value.
_NOT_READ_AS_TEXT = re.compile(
    r"\s*([-=+@'#].*|[$(.]?\d[-+\d\s.,:/%e)]*|n/?a|<na>|nan|null|none|true|false|inf(inity)?)",
    re.IGNORECASE | re.DOTALL,
)
# A spreadsheet that expects another delimiter ignores our quotes, and starts a cell after each one.
_DELIMITER = re.compile(r"(?<=[;,|])")
_FORMULA = re.compile(r'[\s"]*[-=+@]')


def rows(source: str, replayed: Replay, review: Review) -> str:
    game, entries = replayed
    out = io.StringIO()
    # Always quoting text helps readers that guess the dialect from the first rows alone.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    game_id, names = _as_text(game.id), [_as_text(player.name or "") for player in game.players]
    results = [
        (
            *(_as_text(text or "") for text in (player.ref, player.account, player.level)),
            figures.result,
            player.score,
            round(figures.luck, 12),
        )
        for player, figures in zip(game.players, review.players, strict=True)
    ]
    source = _as_text(source)
    for decision in review.decisions:
        position, played, best = decision.position, decision.played, decision.best
        scores, not_rivals = position.scores, (decision.seat, *position.resigned)
        writer.writerow(
            (
                game_id,
                decision.version,
                decision.seat,
                names[decision.seat],
                decision.turn,
                scores[decision.seat],
                max(score for seat, score in enumerate(scores) if seat not in not_rivals),
                position.final_round is not None,
                decision.turn_points,
                " ".join(decision.roll),
                *_move(played, decision.roll),
                *_move(best, decision.roll),
                played.win_probability,
                best.win_probability,
                decision.cost,
                decision.grade,
                played.mistake,
                played.points_at_stake,
                played.dice_left,
                played.greed_out_chance,
                played.overtaken_chance,
                *results[decision.seat],
                format_time(entries[decision.version - 1].at),
                source,
            )
        )
    return out.getvalue()


def _move(move: RankedMove, roll: Sequence[str]) -> tuple[str, str]:
    kept = " ".join(sorted([roll[at] for at in move.set_aside or ()]))
    return kept, "carry_over" if move.carry_over else move.then


def _as_text(text: str) -> str:
    """Put an apostrophe before text that would be misread, which is how spreadsheets mark text.

    Control characters are escaped, since a tab or a line break could also start a cell.
    """
    first, *later = _DELIMITER.split(text := excerpt(text, len(text)))
    if _NOT_READ_AS_TEXT.fullmatch(_plain(text)) or _FORMULA.match(_plain(first)):
        first = f"'{first}"
    return first + "".join(f"'{it}" if _FORMULA.match(_plain(it)) else it for it in later)


def _plain(text: str) -> str:
    """Turn full-width signs, which some spreadsheets also obey, into ordinary ones."""
    return unicodedata.normalize("NFKC", text)
