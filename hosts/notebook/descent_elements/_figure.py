"""The widget. It computes nothing: widget.ts is the other end of each of its synced traits."""

from collections.abc import Mapping
from pathlib import Path
from string import digits
from typing import Any

import numpy as np
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from traitlets import Bunch, Dict, Int, TraitType, observe

from ._arrays import DOUBLE, check_labels, columns_in, pack_points, path_rows, unpack_points
from ._effects import check_effects
from ._formula import check_formula
from ._model import check_conflicts, model_in, parameter_names
from ._rules import check_option, find_option, is_number, refusal

_START = ("parameters", "w", "b")


class _Parameters(dict[str, float]):
    """A copy, in which a change would be lost."""

    def __setitem__(self, name: str, value: float) -> None:
        raise TypeError(f"This is a copy. Assign figure.parameters = {{{name!r}: {value!r}}}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class _Live(TraitType[Any, Any]):
    """A trait that is read from the figure's state, so that `observe` and `link` work on it."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        if error := obj._current_report().get("error"):
            raise ValueError(error)
        values = obj._live_values()
        if self.name not in values:
            raise AttributeError(self.name)
        return values[self.name]

    def set(self, obj: Any, value: Any) -> None:
        obj.update(**{str(self.name): value})


class Figure(AnyWidget):
    """See `show`. Each option is an attribute too, which follows the reader and can be assigned."""

    _esm = Path(__file__).with_name("widget.js").read_text("utf-8")
    _css = Path(__file__).with_name("widget.css").read_text("utf-8")

    w = _Live(help="The slope on show; or an array, where the model has w1, w2 and so on.")
    b = _Live(help="The intercept on show.")
    parameters = _Live(help="Every parameter on show, by name.")
    points = _Live(help="(x, y), with the reader's edits.")
    best = _Live(read_only=True, help="The best fit's parameters, once the browser has found them.")

    _points = Dict().tag(sync=True)
    _options = Dict().tag(sync=True)
    _start = Dict().tag(sync=True)
    _path = Dict().tag(sync=True)
    _report = Dict().tag(sync=True)
    # Counts assignments, so that a report that was already on its way is known to be out of date.
    _edition = Int().tag(sync=True)

    def __init__(self, x: Any, y: Any, **options: Any) -> None:
        if "points" in options:
            raise TypeError("The points are x and y, so leave out “points”.")
        self._announced: dict[str, Any] = {}
        self._received = bytearray()
        self._shown_by: int | None = None
        # Before the widget is opened, so that a bad argument leaves none behind.
        super().__init__(**self._state_after({"points": (x, y), "editable": True, **options}))
        self.on_msg(self._receive_points)
        self._announced = self._live_values()

    def update(self, **changes: Any) -> None:
        """Changes several things at once, or none of them. `None` restores an option's default."""
        state = self._state_after(changes)
        with self.hold_sync(), self.hold_trait_notifications():
            for name, value in state.items():
                setattr(self, name, value)

    def _state_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The synced traits with these changes, all checked."""
        own = {it: changes.pop(it) for it in ("points", "path", *_START) if it in changes}
        points = _packed(own["points"], self._points) if "points" in own else self._points
        options = self._options_after(changes)
        if ("points" in own or changes) and "logistic" in model_in(options)[1]:
            check_labels(unpack_points(points).y)

        named = own.get("parameters") or {}
        if not isinstance(named, Mapping):
            raise TypeError("parameters must be a dict, such as {'w': 1, 'b': 0}.")
        start = self._start.get("parameters", {})
        is_new_model = options.get("line.model") != self._options.get("line.model")
        declared = list(named if is_new_model else start)
        names = parameter_names(options, len(points["labels"]) - 1, declared)
        check_effects(changes, options, len(names))
        values = _by_name(own, names, points["labels"][:-1])
        for name in values.keys() & named.keys():
            raise refusal("two-sources", first=f"parameters[{name!r}]", second=name.rstrip(digits))
        values |= named

        edition = self._edition + 1
        state = {"_points": points, "_options": options, "_edition": edition}
        changed = [find_option(name)["key"] for name in changes]
        # A path that stays must suit the new model too.
        path = own.get("path", self.path)
        rows = None if path is None else path_rows(path, names)
        if rows is None:
            state["_path"] = {}
        elif "path" in own:
            state["_path"] = {"width": len(names), "bytes": rows.tobytes(), "options": options}
            values = _start_of(rows[0], names, values)
        elif method := {key for key in changed if key.startswith("player.")}:
            meant = self._path["options"] | {key: options.get(key) for key in method}
            state["_path"] = self._path | {"options": meant}
        if values or (start and list(start) != names):
            shown = self._shown() if self._points else {}
            moved = {name: shown.get(name, 0.0) for name in names} | _checked(values, names)
            state["_start"] = {"parameters": moved, "edition": edition}
        return state

    def _options_after(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        options = dict(self._options)
        for name, given in changes.items():
            option, value = find_option(name), _plain(given)
            if value is None:
                options.pop(option["key"], None)
            else:
                check_option(name, option, value)
                options[option["key"]] = value
        check_conflicts(options)
        if "player.schedule" in options:
            check_formula(str(options["player.schedule"]), ["t"])
        return options

    @property
    def path(self) -> Any:
        """Your own descent, with a row of parameters for each step; or `None`."""
        path = self._path
        return np.frombuffer(path["bytes"], DOUBLE).reshape(-1, path["width"]) if path else None

    @path.setter
    def path(self, rows: Any) -> None:
        self.update(path=rows)

    def _current_report(self) -> dict[str, Any]:
        return self._report if self._report.get("edition") == self._edition else {}

    def _shown(self) -> dict[str, float]:
        start = self._start.get("parameters", {})
        shown = self._current_report().get("parameters") or start
        names = shown or parameter_names(self._options, len(self._points["labels"]) - 1)
        # JSON has null for what is not finite.
        return {name: float(np.float64(shown.get(name, 0))) for name in names}

    def _live_values(self) -> dict[str, Any]:
        shown = self._shown()
        values: dict[str, Any] = {"parameters": _Parameters(shown)}
        values["points"] = unpack_points(self._points)
        if weights := _weights(shown):
            values["w"] = np.array([shown[name] for name in weights])
            values["w"].flags.writeable = False
        values |= {name: shown[name] for name in ("w", "b") if name in shown}
        return values | {"best": self._current_report().get("best")}

    @observe("_edition", "_report", "_points")
    def _announce(self, change: Bunch) -> None:
        if not self._announced:
            return
        before, after = self._announced, self._live_values()
        self._announced = after
        for name, new in after.items():
            old: Any = before.get(name)
            if change.name == "_points" if name == "points" else not np.array_equal(old, new):
                self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _receive_points(self, _: Any, part: Mapping[str, Any], buffers: list[memoryview]) -> None:
        self._received[part["at"] :] = buffers[0]
        if len(self._received) == part["size"]:
            packed, self._received = bytes(self._received), bytearray()
            self._points = {"labels": part["labels"], "bytes": packed, "source": part["source"]}

    def _show(self) -> None:
        if shell := get_ipython():
            display(self)
            self._shown_by = shell.execution_count

    def _ipython_display_(self) -> None:
        """A cell that calls `show`, and then ends with the figure, shows it once."""
        shell, cell, self._shown_by = get_ipython(), self._shown_by, None
        if shell and cell != shell.execution_count and (bundle := self._repr_mimebundle_()):
            display(bundle[0], metadata=bundle[1], raw=True)

    def __getattr__(self, name: str) -> Any:
        try:
            option = find_option(name)
        except TypeError as error:
            raise AttributeError(*error.args) from None
        return self._options.get(option["key"], option["default"])

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            self.update(**{name: value})

    def __repr__(self) -> str:
        """It is also what a notebook shows where it runs no widgets, as when it is not trusted."""
        count = len(unpack_points(self._points).y)
        return f"Interactive figure of {count:,} points. To see it, trust the notebook and run it."


def _packed(points: Any, before: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(points, tuple | list) or len(points) != 2:
        raise TypeError("points must be a pair of columns, (x, y).")
    packed = pack_points(*points)
    labels = before.get("labels", ())
    if any(labels) and not any(packed["labels"]) and len(packed["labels"]) == len(labels):
        # `figure.points` has no names, so a column that mostly has its old values keeps its own.
        columns = zip(labels, columns_in(packed), columns_in(before), strict=True)
        packed["labels"] = [
            label if 2 * np.isin(new, old).sum() > len(new) else "" for label, new, old in columns
        ]
    return packed


def _start_of(first: Any, names: list[str], given: dict[str, Any]) -> dict[str, Any]:
    """The engine races a path from that path's own start."""
    start = dict(zip(names, first.tolist(), strict=True))
    for name, value in _checked(given, names).items():
        if not np.isclose(value, start[name], atol=0):
            raise ValueError(f"{name} is {value}, but path starts at {start[name]}. Leave it out.")
    return start


def _plain(value: Any) -> Any:
    """As JSON has it, with lists and numbers in place of NumPy's."""
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _weights(names: Any) -> list[str]:
    return [name for name in names if name[0] == "w" and name[1:].isdigit()]


def _by_name(given: Mapping[str, Any], names: list[str], columns: list[str]) -> dict[str, Any]:
    """`w` and `b`, with a list of weights spread over w1, w2 and so on."""
    values = {name: given[name] for name in ("w", "b") if given.get(name) is not None}
    # NumPy code often keeps a number as an array of one.
    if np.shape(values.get("b", 0)) in [(1,), (1, 1)]:
        values["b"] = np.ravel(values["b"])[0]
    if "w" in values and (np.ndim(values["w"]) or ("w" not in names and _weights(names))):
        targets = _weights(names) or ["w"]
        weights = np.ravel(_in_order(values.pop("w"), targets, columns))
        if len(weights) != len(targets):
            if len(targets) == 1:
                raise ValueError(f"w must be one number, but has {len(weights)}. Give b apart.")
            raise ValueError(
                f"w must have one number for each of {', '.join(targets)}, but has {len(weights)}."
                f" Give a list, such as w={[0] * len(targets)}."
            )
        values.update(zip(targets, weights, strict=True))
    return values


def _in_order(weights: Any, targets: list[str], columns: list[str]) -> Any:
    """A Series that is indexed by the features' or the weights' names, in their order."""
    keys = list(weights.keys()) if hasattr(weights, "keys") else []
    if not any(isinstance(key, str) for key in keys):
        return weights
    for order in (columns, targets):
        if sorted(map(str, keys)) == sorted(order):
            return [weights.iloc[list(map(str, keys)).index(name)] for name in order]
    allowed = columns if all(columns) and len(columns) == len(targets) else targets
    raise ValueError(f"w is indexed by {keys}, but must be indexed by {allowed}.")


def _checked(values: Mapping[str, Any], names: list[str]) -> dict[str, float]:
    for name, value in values.items():
        if name not in names:
            raise refusal(
                "option-unknown", name="A parameter", value=name, allowed=", ".join(names)
            )
        if not is_number(_plain(value)):
            raise refusal("option-not-finite", name=name, value=value)
    return {name: float(value) for name, value in values.items()}
