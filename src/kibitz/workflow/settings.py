"""Check the merged config, before any job starts."""

import difflib
from collections.abc import Mapping
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from kibitz.errors import InputError
from kibitz.files import RESOURCES

Schema = Mapping[str, Any]


def checked(config: Mapping[str, Any]) -> dict[str, Any]:
    schema = yaml.safe_load((RESOURCES / "config.schema.yaml").read_bytes())
    settings: dict[str, Any] = _typed(config, schema)
    error = best_match(Draft202012Validator(schema).iter_errors(settings))
    if error is None:
        return settings
    place = [str(key) for key in error.absolute_path]
    if error.validator == "additionalProperties" and isinstance(error.instance, dict):
        known = error.schema["properties"] if isinstance(error.schema, dict) else {}
        key = min(str(key) for key in error.instance if key not in known)
        near = difflib.get_close_matches(key, known, n=1)
        hint = f"did you mean `{near[0]}`?" if near else f"the keys are {', '.join(known)}"
        raise InputError("config", f"unknown key `{'.'.join([*place, key])}`; {hint}")
    raise InputError("config", f"`{'.'.join(place)}`: {error.message}")


def _typed(value: Any, schema: Schema) -> Any:
    """Within a mapping given by `--config`, Snakemake leaves numbers and null as text."""
    if isinstance(value, Mapping):
        known = schema.get("properties", {})
        return {key: _typed(item, known.get(key, {})) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item, schema.get("items", {})) for item in value]
    kinds = schema.get("type", "integer" if "anyOf" in schema else "string")
    if not isinstance(value, str):
        return value
    if "null" in kinds and value in ("null", "None"):
        return None
    if "string" not in kinds and value.replace(".", "", 1).isdecimal():
        return int(value) if value.isdecimal() else float(value)
    return value
