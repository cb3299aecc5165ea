"""The settings as typed values, under the names by which `cutline.setting` asks for them."""

import json
from collections.abc import Iterator
from datetime import date, datetime
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import pyarrow as pa
from pydantic import BaseModel

from cutline.settings.loading import Settings

_PLAIN = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    str: pa.string(),
    date: pa.date32(),
    datetime: pa.timestamp("us"),
}


def constants(settings: Settings) -> dict[str, pa.Scalar]:
    """Each setting, and each property that a group of settings derives for SQL.

    A group, such as `costs`, is JSON text, and each of its members is also there as `costs__miss`.
    """
    found = dict(_members(Settings, settings.model_dump(), ""))
    for group in Settings.__bases__:
        for name, member in vars(group).items():
            if isinstance(member, property):
                kind = _arrow_type(get_type_hints(member.fget)["return"])
                found[name] = pa.scalar(getattr(settings, name), kind)
    return found


def _members(
    group: type[BaseModel], values: dict[str, Any], prefix: str
) -> Iterator[tuple[str, pa.Scalar]]:
    for name, field in group.model_fields.items():
        hint, value = _bare(field.annotation), values.get(name)
        if _is_group(hint) or get_origin(hint) is dict:
            text = None if value is None else json.dumps(value, default=str)
            yield prefix + name, pa.scalar(text, pa.string())
        else:
            yield prefix + name, pa.scalar(value, _arrow_type(hint))
        if _is_group(hint):
            yield from _members(hint, value or {}, f"{prefix}{name}__")


def _arrow_type(hint: Any) -> pa.DataType:
    hint = _bare(hint)
    if get_origin(hint) is list:
        return pa.list_(_arrow_type(get_args(hint)[0]))
    if get_origin(hint) is Literal:
        return _PLAIN[type(get_args(hint)[0])]
    if _is_group(hint):
        return pa.struct({n: _arrow_type(f.annotation) for n, f in hint.model_fields.items()})
    return _PLAIN[hint]


def _bare(hint: Any) -> Any:
    """The type without its validators, and without None."""
    while get_origin(hint) in (Annotated, Union, UnionType):
        hint = next(argument for argument in get_args(hint) if argument is not NoneType)
    return hint


def _is_group(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, BaseModel)
