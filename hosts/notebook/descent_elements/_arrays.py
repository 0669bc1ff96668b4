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
    called, index = title or name, getattr(values, "index", None)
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
        error = refusal("point-not-finite", point=place + 1, name=called, value=cells[place])
        raise ValueError(f"{error} {_advice(cells[place], int(place), index)}")
    return title, numbers


def _advice(cell: Any, place: int, index: Any) -> str:
    """Where a bad value is as Python counts, which is not from 1, and what to do about it."""
    # A list has an `index` too, which is a method.
    has_labels = hasattr(index, "tolist")
    where = f"index label {index.tolist()[place]!r}" if has_labels else f"index {place}"
    if isinstance(cell, str):
        return f"It is at {where}. Turn text into numbers first, as pd.get_dummies does categories."
    is_missing = has_labels and not (isinstance(cell, float) and math.isinf(cell))
    how = "DataFrame.dropna()" if is_missing else "a mask from np.isfinite"
    return f"It is at {where}. Drop such rows from both x and y, as with {how}, or fill them in."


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
            error = refusal("columns-unequal", x=len(column), y=count)
            if len(features) != count:
                raise error
            raise ValueError(f"{error} x needs a row for each point, as np.transpose(x) has.")
    if count > LIMITS["points"]:
        raise refusal("points-over-limit", count=count, limit=LIMITS["points"])
    _check_size(count * len(columns))
    return {"labels": list(labels), "bytes": np.array(columns, DOUBLE).tobytes()}


def columns_in(packed: Mapping[str, Any]) -> NDArray[np.float64]:
    return np.frombuffer(packed["bytes"], DOUBLE).reshape(len(packed["labels"]), -1)


def unpack_points(packed: Mapping[str, Any]) -> Points:
    columns = columns_in(packed)
    return Points(columns[0] if len(columns) == 2 else columns[:-1].T, columns[-1])


def check_labels(y: NDArray[np.float64]) -> None:
    """A logistic model takes probabilities, or any two labels."""
    if len(np.unique(y)) > 2:
        for place in np.flatnonzero((y < 0) | (y > 1))[:1]:
            raise refusal("point-not-probability", point=place + 1, value=y[place])


def _table(rows: Any) -> NDArray[np.float64] | None:
    """Plain rows of numbers, which NumPy reads far quicker than one at a time."""
    try:
        table = np.array(rows, DOUBLE)
    except (TypeError, ValueError):
        return None
    return table if table.ndim == 2 else None


def path_rows(path: Any, names: Sequence[str]) -> NDArray[np.float64]:
    """A row of parameters for each step. A run that diverged may end in infinities."""

    def row(step: Any) -> Any:
        if isinstance(step, Mapping):
            return [step[name] for name in names]
        # With several features, a step is often kept as (weights, b).
        return np.hstack(list(step)) if np.iterable(step) else [step]

    needed = f"must have a row ({', '.join(names)}) for the start, and one for each step."
    try:
        if isinstance(path, Mapping):
            path = np.column_stack([path[name] for name in names])
        elif hasattr(path, "columns"):
            path = (path[list(names)] if set(names) <= set(path.columns) else path).to_numpy()
        rows = _table(path)
        if rows is None:
            rows = np.array([row(step) for step in path], DOUBLE, ndmin=2)
    except (KeyError, TypeError, ValueError):
        raise ValueError(f"path is “{path!s:.60}”, but {needed}") from None
    if not rows.size:
        raise ValueError(f"path is empty, but {needed} For no race, give None.")
    if rows.shape[1:] != (len(names),):
        each = f"Each step of path ({', '.join(names)})"
        error = refusal("wrong-count", name=each, count=rows[0].size, needed=len(names))
        if len(rows) == len(names):
            raise ValueError(f"{error} It needs a row for each step, as np.transpose(path) has.")
        if rows[0].size == len(names) - 1 and "b" in names and len(names) > 2:
            raise ValueError(f"{error} If x has a column of ones, leave it out: its weight is b.")
        raise error
    if not np.isfinite(rows[0]).all():
        raise ValueError(f"path starts at {rows[0].tolist()}, but its start must be finite.")
    if (steps := len(rows) - 1) > LIMITS["steps"]:
        raise refusal("option-not-whole", name="steps", value=steps, least=0, most=LIMITS["steps"])
    _check_size(rows.size)
    return rows


def _check_size(count: int) -> None:
    if count > LIMITS["numbers"]:
        raise refusal("numbers-over-limit", count=count, limit=LIMITS["numbers"])
