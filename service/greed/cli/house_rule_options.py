"""The flags that set house rules, for every command that takes them."""

import re
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from marshmallow import ValidationError

from greed.api.schemas.house_rules import RulesRequestSchema, house_rules_from
from greed.games.strict_json import MalformedJson, parse_json
from greed.rules import limits
from greed.rules.faces import FACE_BY_NUMBER
from greed.rules.house_rules import DEFAULT_PRESET, MEANINGS, PRESETS, RANGES
from greed.support.text import excerpt

_MAX_BYTES = 64 * 1024
_HOW_TO_TYPE_JSON = (
    'Write it like {"target": 10000, "carry_over": true}, with straight double quotes, no '
    "comments, and no comma inside a number or after the last rule."
)
_FACE_BY_DIGIT = {str(number): face for number, face in FACE_BY_NUMBER.items()}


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
        return RulesRequestSchema().load(_in_api_spelling(given))
    except OSError as error:
        raise click.BadParameter(f"Cannot read {name}: {error.strerror}.") from None
    except MalformedJson as refusal:
        raise click.BadParameter(f"{refusal.detail} {_HOW_TO_TYPE_JSON}") from None
    except ValidationError as error:
        from greed.api.problems import invalid_fields  # Imported late: it loads Flask.

        raise click.BadParameter(f"In {name}, {invalid_fields(error.messages)}") from None


def _in_api_spelling(rules: dict[str, Any]) -> dict[str, Any]:
    """Respell what people type, such as the preset "Farkle Flat" or "1" for the face `d`."""
    match rules:
        case {"preset": str(name)}:
            rules["preset"] = _plain_name(name)
    match rules:
        case {"scoring": {"alike": dict(typed)}}:
            alike = rules["scoring"]["alike"] = {}
            for key, points in typed.items():
                face = _FACE_BY_DIGIT.get(key.strip(), _plain_name(key))
                if face in alike:
                    raise ValidationError({f"scoring.alike.{key}": ["This face is given twice."]})
                alike[face] = points
    return rules


def _plain_name(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip().lower())


def _check_range(context: click.Context, option: click.Parameter, value: int | None) -> int | None:
    if value is not None and (error := limits.house_rule_error(str(option.name), value)):
        raise click.BadParameter(error, param_hint=option.opts[0])
    return value


def _rule_option(rule: str) -> Callable[[Any], Any]:
    flag, default = rule.replace("_", "-"), getattr(PRESETS[DEFAULT_PRESET], rule)
    if rule not in RANGES:
        words = f"{MEANINGS[rule]}  [default: {flag if default else f'no-{flag}'}]"
        return click.option(f"--{flag}/--no-{flag}", default=None, help=words)
    varies = any(getattr(preset, rule) != default for preset in PRESETS.values())
    words = f"{MEANINGS[rule]}  [default: {default}{', unless the preset sets it' * varies}]"
    return click.option(f"--{flag}", type=int, callback=_check_range, help=words)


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
        type=click.Choice(list(PRESETS), case_sensitive=False),
        help=f"The rules to start from.  [default: {DEFAULT_PRESET}]",
    ),
    rules_file_option(
        help="A JSON file of house rules, like the API's `rules`. The other flags override it."
    ),
    *map(_rule_option, MEANINGS),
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
