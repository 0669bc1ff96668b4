"""Lists, NumPy and pandas, to and from the little-endian doubles that the browser reads."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._model import feature_names
from ._rules import LIMITS, refusal

DOUBLE = np.dtype("<f8")


class Points(NamedTuple):
    """Read-only arrays. x has a column for each feature, if there are several."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]


def _number(cell: Any) -> float:
    try:
        return math.nan if isinstance(cell, complex) else float(cell)
    except (TypeError, ValueError):
        return math.nan


def _column(name: str, label: Any, values: Any) -> tuple[str, NDArray[np.float64]]:
    """A column's title and its numbers."""
    title = "" if label is None else str(label)
    called = title or name
    if getattr(getattr(values, "dtype", None), "tz", None):
        values = np.asarray(values, "datetime64[us]")
    cells = np.ma.asarray(values)
    if cells.ndim != 1:
        raise refusal("option-not-list", name=name, value=f"{values!s:.60}")
    if cells.dtype.kind == "M":
        title = f"{title or name} (days since 1970)"
        numbers = (cells.data - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
    elif cells.dtype.kind == "m":
        title, numbers = f"{title or name} (days)", cells.data / np.timedelta64(1, "D")
    elif cells.dtype.kind in "biuf":
        numbers = cells.data.astype(DOUBLE)
    else:
        numbers = np.array([_number(cell) for cell in cells.data], DOUBLE)
    for place in np.flatnonzero(~np.isfinite(numbers) | np.ma.getmaskarray(cells))[:1]:
        raise refusal("point-not-finite", point=place + 1, name=called, value=cells[place])
    return title, numbers


def _split(name: str, table: Any) -> list[tuple[Any, Any]]:
    """Each column, with its label if it has one."""
    if isinstance(table, Mapping) or hasattr(table, "columns"):
        return list(table.items())
    if hasattr(table, "name"):
        return [(table.name, table)]
    try:
        cells = np.ma.asarray(table) if np.ma.isMaskedArray(table) else np.asarray(table)
    except ValueError:
        raise refusal("option-not-list", name=name, value=f"{table!s:.60}") from None
    return [(None, column) for column in (cells.T if cells.ndim == 2 else [cells])]


def pack_points(x: Any, y: Any) -> dict[str, Any]:
    """A label for each column, and the columns one after another, with y last."""
    features, targets = _split("x", x), _split("y", y)
    if len(targets) != 1 or not features:
        name, value = ("y", y) if features else ("x", x)
        raise refusal("option-not-list", name=name, value=f"{value!s:.60}")
    named = zip([*feature_names(len(features)), "y"], features + targets, strict=True)
    labels, columns = zip(*(_column(name, *column) for name, column in named), strict=True)
    count = len(columns[-1])
    for column in columns:
        if len(column) != count:
            raise refusal("columns-unequal", x=len(column), y=count)
    if count > LIMITS["points"]:
        raise refusal("points-over-limit", count=count, limit=LIMITS["points"])
    _check_size(count * len(columns))
    return {"labels": list(labels), "bytes": np.array(columns, DOUBLE).tobytes()}


def unpack_points(packed: Mapping[str, Any]) -> Points:
    columns = np.frombuffer(packed["bytes"], DOUBLE).reshape(len(packed["labels"]), -1)
    return Points(columns[0] if len(columns) == 2 else columns[:-1].T, columns[-1])


def check_labels(y: NDArray[np.float64]) -> None:
    """A logistic model takes probabilities, or any two labels."""
    if len(np.unique(y)) > 2:
        for place in np.flatnonzero((y < 0) | (y > 1))[:1]:
            raise refusal("point-not-probability", point=place + 1, value=y[place])


def path_rows(path: Any, names: Sequence[str]) -> NDArray[np.float64]:
    """A row of parameters for each step. A run that diverged may end in infinities."""

    def row(step: Any) -> Any:
        if isinstance(step, Mapping):
            return [step[name] for name in names]
        # With several features, a step is often kept as (weights, b).
        return np.hstack(list(step)) if np.iterable(step) else [step]

    try:
        if hasattr(path, "columns"):
            path = (path[list(names)] if set(names) <= set(path.columns) else path).to_numpy()
        is_table = isinstance(path, np.ndarray) and path.ndim == 2
        rows = np.array(path if is_table else [row(step) for step in path], DOUBLE, ndmin=2)
    except (KeyError, TypeError, ValueError):
        raise refusal("option-not-list", name="path", value=f"{path!s:.60}") from None
    if not rows.size:
        raise refusal("option-not-list", name="path", value=path)
    if rows.shape[1:] != (len(names),):
        each = f"Each step of path ({', '.join(names)})"
        raise refusal("wrong-count", name=each, count=rows[0].size, needed=len(names))
    if (steps := len(rows) - 1) > LIMITS["steps"]:
        raise refusal("option-not-whole", name="steps", value=steps, least=0, most=LIMITS["steps"])
    _check_size(rows.size)
    return rows


def _check_size(count: int) -> None:
    if count > LIMITS["numbers"]:
        raise refusal("numbers-over-limit", count=count, limit=LIMITS["numbers"])
