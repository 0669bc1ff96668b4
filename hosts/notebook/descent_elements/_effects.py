"""Options that act only beside another. A page may set one ahead; in a call it is a mistake."""

from collections.abc import Iterable, Mapping
from typing import Any

from ._rules import RULES, find_option, words

# What an option needs, as other options with the values that will do. Any one of them is enough.
# No values means any value but 0; a value that starts with + is a layer that must be on show.
_Need = dict[str, list[str]]

_PENALTY: _Need = RULES["needs"]["lambda"]
_RANDOM: _Need = {"test": []}
_VIEWS: _Need = {"surface_show": ["+views"]}
_HAS_AXES: _Need = {"line_view": ["data", "3d"]}
_SHADED: _Need = {"surface_view": ["map", "3d"], **_VIEWS}
_SLICED: _Need = {"surface_view": ["slice"], **_VIEWS}
_CURVE: _Need = {"player_show": ["+curve"]}

_NEEDS: dict[str, _Need] = {
    **{
        "{element}.{property}".format(**option): need
        # A reader who is given the choice of optimizer may come to one that uses it.
        | ({"player_show": ["+optimizer"]} if "optimizer" in need else {})
        for option in RULES["options"]
        if (need := RULES["needs"].get(option["property"]))
    },
    "line.positiveLabel": {"model": [n for n, it in RULES["models"].items() if "logistic" in it]},
    "line.variant": _RANDOM,
    "line.camera": {"line_view": ["3d"]},
    "line.xRange": _HAS_AXES,
    "line.yRange": _HAS_AXES,
    "surface.camera": {"surface_view": ["3d"], **_VIEWS},
    "surface.slice": _SLICED,
    "surface.equalScale": {"surface_view": ["map"], **_VIEWS},
    "surface.colormap": _SHADED,
    "surface.levels": {"surface_show": ["+contours"]},
    "player.xScale": _CURVE,
    "player.yScale": _CURVE,
}

_LAYER_NEEDS: dict[str, _Need] = {
    "line.show degree": RULES["needs"]["degree"],
    "line.show lambda": _PENALTY,
    "line.show resample": _RANDOM,
    "surface.show constraint": _PENALTY,
    "surface.show penalty-path": _PENALTY,
    "surface.show chord": _SLICED,
}


def _layers(value: Any, usual: Iterable[str] = ()) -> set[str]:
    """`+name` and `-name` adjust the usual layers, and plain names replace them."""
    items = " ".join(map(str, value if isinstance(value, list) else [value]))
    signed = items.replace(",", " ").split()
    kept = set(usual) if all(it[0] in "+-" for it in signed) else set()
    return (kept | set(words(items))) - {it[1:] for it in signed if it[0] == "-"}


def _is_met(need: _Need, options: Mapping[str, Any]) -> bool:
    def holds(name: str, allowed: list[str]) -> bool:
        option = find_option(name)
        value = options.get(option["key"], option["default"])
        if allowed and allowed[0][0] == "+":
            return allowed[0][1:] in _layers(value, option["default"])
        return value in allowed if allowed else bool(value)

    return any(holds(*each) for each in need.items())


def _cause(need: _Need, options: Mapping[str, Any]) -> str:
    def one(name: str, allowed: list[str]) -> str:
        return name + ("=" if allowed else "") + " or ".join(f'"{it}"' for it in allowed)

    # Where nearly any choice would do, the cause is the one that was made.
    name, allowed = next(iter(need.items()))
    if len(allowed) > 3:
        return f"with {one(name, [options[find_option(name)['key']]])}"
    return "without " + ", or ".join(one(*each) for each in need.items())


def check_effects(given: Iterable[str], options: Mapping[str, Any], parameters: int) -> None:
    """Refuses those of the `given` options that would do nothing. Earlier ones may lie idle."""
    needs: dict[str, _Need | None] = {}
    for name in given:
        if (key := find_option(name)["key"]) not in options:
            continue
        # A map leaves no other parameter unless there are more than two.
        needs[name] = _SLICED if key == "surface.others" and parameters < 3 else _NEEDS.get(key)
        for layer in sorted(_layers(options[key])) if key.endswith(".show") else ():
            needs[f'{name}="+{layer}"'] = _LAYER_NEEDS.get(f"{key} {layer}")
    idle = {name: need for name, need in needs.items() if need and not _is_met(need, options)}
    if idle:
        each = (f"{name} has no effect {_cause(need, options)}." for name, need in idle.items())
        raise ValueError(" ".join(each))
