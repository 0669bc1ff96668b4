"""The engine's rules and words, from the table that the build draws up by asking the engine."""

import json
import math
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from keyword import iskeyword
from pathlib import Path
from typing import Any

RULES: dict[str, Any] = json.loads(Path(__file__).with_name("rules.json").read_text("utf-8"))
LIMITS: dict[str, int] = RULES["limits"]


def refusal(code: str, **values: Any) -> ValueError:
    return ValueError(RULES["text"][code].format(**values))


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _is_choice(value: Any, rule: Mapping[str, Any]) -> bool:
    return value in rule["allowed"].split(", ")


def _is_whole(value: Any, rule: Mapping[str, Any]) -> bool:
    return is_number(value) and value % 1 == 0 and rule["least"] <= value <= rule["most"]


def _is_range(value: Any, _: object) -> bool:
    ends = value if isinstance(value, list) else []
    return len(ends) == 2 and all(map(is_number, ends)) and ends[0] < ends[1]


def _is_share(value: Any, _: object) -> bool:
    percent = re.fullmatch(r"(\d+\.?\d*) ?%", str(value))
    return float(percent[1]) <= 100 if percent else is_number(value) and 0 <= value <= 1


# By the code of the error. A rule that is not here is left to the browser.
_TESTS: dict[str, Callable[[Any, Mapping[str, Any]], bool]] = {
    "option-unknown": _is_choice,
    "bad-choice": _is_choice,
    "option-not-whole": _is_whole,
    "bad-whole": _is_whole,
    "bad-range": _is_range,
    "bad-share": _is_share,
    "bad-number": lambda value, _: is_number(value),
    "bad-positive": lambda value, _: is_number(value) and value > 0,
    "option-not-positive": lambda value, _: is_number(value) and value > 0,
    "option-negative": lambda value, _: is_number(value) and value >= 0,
    "option-not-fraction": lambda value, _: is_number(value) and 0 <= value < 1,
}


# What PyTorch, Keras, scikit-learn and the textbooks call things.
_ELSEWHERE = {
    other: name
    for name, others in {
        "rate": "lr learning_rate eta eta0 step_size",
        "rate, or lambda_ for a penalty": "alpha",
        "lambda": "lam lmbda weight_decay",
        "penalty": "regularization l1 l2 ridge lasso",
        "steps": "epochs iterations n_iter max_iter num_iters",
        "optimizer": "solver method",
        "loss": "cost criterion",
        "w": "weights slope coef",
        "b": "bias intercept",
        "parameters": "theta params start",
        "path": "history trajectory",
        "seed": "random_state",
        "test": "test_size",
        "degree": "deg order",
        "x_range": "xlim",
        "y_range": "ylim",
    }.items()
    for other in others.split()
}


def find_option(name: str) -> dict[str, Any]:
    """An option by its own name, or by its element's and its own, as in `surface_view`."""
    options = {f"{it['element']}_{it['name']}": it for it in RULES["options"]}
    # `lambda` is a keyword, so it is written `lambda_`.
    found = [full for full, it in options.items() if name.rstrip("_") in (full, it["name"])]
    if len(found) == 1:
        return dict(options[found[0]], key="{element}.{property}".format(**options[found[0]]))
    if found:
        raise TypeError(f"Several elements have “{name}”: write {' or '.join(found)}.")
    names: list[str] = [*(it["name"] for it in options.values()), "path", "parameters", *_ELSEWHERE]
    alike = (_ELSEWHERE.get(it, it) for it in get_close_matches(name.lower(), names, 1, 0.7))
    hint = "".join(f" Try {it}{'_' * iskeyword(it)}." for it in alike)
    raise TypeError(f"There is no option “{name}”.{hint}")


def words(value: Any) -> list[str]:
    return re.findall(r"\w[\w-]*", str(value))


def check_option(name: str, option: Mapping[str, Any], value: Any) -> None:
    if isinstance(option["default"], bool) and value not in (True, False):
        raise refusal("option-unknown", name=name, value=value, allowed="True, False")
    rule = option["rule"]
    if rule and rule["code"] in _TESTS:
        for item in words(value) if rule["isList"] else [value]:
            if not _TESTS[rule["code"]](item, rule["values"]):
                raise refusal(rule["code"], **rule["values"], name=name.rstrip("_"), value=item)
