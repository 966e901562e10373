"""The flags that set house rules, for every command that takes them."""

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from marshmallow import ValidationError

from greed.api.schemas.house_rules import RulesRequestSchema, house_rules_from
from greed.games.strict_json import parse_json
from greed.rules import limits
from greed.rules.house_rules import DEFAULT_PRESET, MEANINGS, PRESETS
from greed.rules.refusals import Refusal
from greed.support.text import excerpt

_MAX_BYTES = 64 * 1024


def _read_file(context: click.Context, option: click.Parameter, path: Path | None) -> Any:
    if path is None:
        return None
    name = excerpt(str(path), 200)
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise click.BadParameter(f"{name} is over {_MAX_BYTES} bytes, too long for rules.")
        if not isinstance(given := parse_json(data, name), dict):
            raise click.BadParameter(f'{name} must hold a JSON object, like {{"target": 3000}}.')
        return RulesRequestSchema().load(given)
    except OSError as error:
        raise click.BadParameter(f"Cannot read {name}: {error.strerror}.") from None
    except Refusal as refusal:
        raise click.BadParameter(refusal.detail) from None
    except ValidationError as error:
        from greed.api.problems import invalid_fields  # Imported late: it loads Flask.

        raise click.BadParameter(f"In {name}, {invalid_fields(error.messages)}") from None


def _check_range(context: click.Context, option: click.Parameter, value: int | None) -> int | None:
    if value is not None and (fault := limits.house_rule_fault(str(option.name), value)):
        raise click.BadParameter(fault, param_hint=option.opts[0])
    return value


def _number_option(rule: str) -> Callable[[Any], Any]:
    default = ", or ".join(
        dict.fromkeys(
            str(value) if value == getattr(PRESETS[DEFAULT_PRESET], rule) else f"{value} in {name}"
            for name, rules in PRESETS.items()
            for value in [getattr(rules, rule)]
        )
    )
    words = f"{MEANINGS[rule]}  [default: {default}]"
    return click.option(f"--{rule.replace('_', '-')}", type=int, callback=_check_range, help=words)


rules_file_option = partial(
    click.option,
    "--rules",
    "rules_file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    callback=_read_file,
)

_OPTIONS = (
    click.option(
        "--preset",
        type=click.Choice(list(PRESETS)),
        help=f"The rules to start from.  [default: {DEFAULT_PRESET}]",
    ),
    rules_file_option(
        help="A JSON file of house rules, like the API's `rules`. The other flags override it."
    ),
    *map(_number_option, ("target", "opening_score", "minimum_bank")),
    click.option(
        "--spare-dice/--no-spare-dice",
        default=None,
        help=f"{MEANINGS['spare_dice']}  [default: spare-dice]",
    ),
)


def house_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the house rule flags to a command.

    The command receives them as `rules`, which is `None` if no flag was given.
    """

    @wraps(command)
    def with_rules(rules_file: dict[str, Any] | None, **arguments: Any) -> None:
        flags = {name: arguments.pop(name) for name in ("preset", *MEANINGS)}
        given = {name: value for name, value in flags.items() if value is not None}
        chosen = given or rules_file is not None
        command(rules=house_rules_from((rules_file or {}) | given) if chosen else None, **arguments)

    decorated: Callable[..., None] = with_rules
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
