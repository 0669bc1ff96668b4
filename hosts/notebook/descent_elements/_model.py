"""What follows from the options together: the model, its parameters, and pairs that clash."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._formula import check_formula
from ._rules import LIMITS, RULES, refusal, words


def model_in(options: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The model, and its traits."""
    model = options.get("line.model", RULES["defaults"]["model"])
    if not isinstance(model, str):
        raise refusal("option-not-text", name="model", value=model)
    return model, RULES["models"].get(model, {"formula": True})


def check_conflicts(options: Mapping[str, Any]) -> None:
    model, traits = model_in(options)
    written = {f'{key.split(".")[1]}="{value}"' for key, value in options.items()}
    pairs = {pair: pair for pair in written}
    pairs[f'model="{RULES["someFormula"] if "formula" in traits else model}"'] = f'model="{model}"'
    for first, second in RULES["conflicts"]:
        if first in pairs and second in pairs:
            raise refusal("options-conflict", first=pairs[first], second=pairs[second])


def numbered(letter: str, count: int) -> list[str]:
    return [f"{letter}{place + 1}" for place in range(count)]


def feature_names(count: int) -> list[str]:
    return numbered("x", count) if count > 1 else ["x"]


def parameter_names(
    options: Mapping[str, Any], features: int, declared: Sequence[str] = ()
) -> list[str]:
    """The model's parameters, in order. Only a formula has `declared` ones."""
    model, traits = model_in(options)
    if "formula" in traits:
        names = ["w", "b"] if set(declared) <= {"w", "b"} else list(declared)
        if model.isalpha() and len(model) > 3 and model not in names:
            raise refusal("bad-name", name="model", value=model, allowed=", ".join(RULES["models"]))
        check_formula(model, [*feature_names(features), *names], has_parameters=True)
    elif "powers" in traits:
        if features > 1:
            raise refusal("polynomial-features", count=features)
        names = [*numbered("w", int(options.get("line.degree", RULES["defaults"]["degree"]))), "b"]
    else:
        names = [*(numbered("w", features) if features > 1 else ["w"]), "b"]
    if (count := max(len(names), features)) > LIMITS["parameters"]:
        raise refusal("parameters-over-limit", count=count, limit=LIMITS["parameters"])
    for held in words(options.get("line.fix", "")):
        if held not in names:
            raise refusal("bad-choice", name="fix", value=held, allowed=", ".join(names))
    return names
