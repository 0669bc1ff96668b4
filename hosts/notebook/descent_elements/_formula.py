"""The first mistake in a formula, as engine/formula/check.ts names it. A test compares the two."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ._rules import LIMITS, RULES, refusal

_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z_]\w*|\*\*|\S", re.I | re.ASCII)
_SPELLINGS = {"**": "^", "−": "-", "×": "*", "·": "*", "÷": "/", "π": "pi", "ln": "log"}


class _Token(NamedTuple):
    name: str
    position: int


@dataclass
class _Group:
    bracket: _Token
    call: _Token | None
    has_comma: bool = False


def check_formula(formula: str, names: list[str], *, has_parameters: bool = False) -> None:
    if len(formula) > LIMITS["formula"]:
        raise refusal("formula-over-limit", length=len(formula), limit=LIMITS["formula"])
    found = (it for it in _TOKEN.finditer(formula) if not it[0].isspace())
    tokens = [_Token(_SPELLINGS.get(it[0], it[0]), it.start() + 1) for it in found]
    if not tokens:
        raise refusal("formula-empty")
    values, functions = names + RULES["constants"], RULES["functions"]

    def mistake(code: str, token: _Token) -> ValueError:
        allowed = ", ".join([*values, *functions])
        return refusal(code, formula=formula, allowed=allowed, **token._asdict())

    def unknown(token: _Token) -> ValueError:
        error = mistake("formula-unknown-name", token)
        is_called = [it.name for it in tokens if it.position > token.position][:1] == ["("]
        if not has_parameters or is_called or re.fullmatch(r"x\d*", token.name):
            return error
        return ValueError(f"{error} {mistake('formula-new-parameter', token)}")

    groups: list[_Group] = []
    call: _Token | None = None
    wants_value = True
    for token in tokens:
        name = token.name
        if call and name != "(":
            break
        if name == "(" or re.match(r"\.?\d|\w", name, re.ASCII):
            if not wants_value:
                raise mistake("formula-missing-operator", token)
            if name == "(":
                groups.append(_Group(token, call))
            elif name in values or name[0] in ".0123456789":
                wants_value = False
            elif name not in functions:
                raise unknown(token)
            call = token if name in functions else None
        elif name not in "+-*/^)" and not (name == "," and groups and groups[-1].call):
            raise mistake("formula-unknown-character", token)
        elif wants_value:
            if name not in "+-":
                raise mistake("formula-missing-value", token)
        elif name == ")":
            if not groups:
                raise mistake("formula-stray-bracket", token)
            called = groups[-1].call
            takes_many = called and functions[called.name] == "formula-two-arguments"
            if groups.pop().has_comma != takes_many and called:
                raise mistake(functions[called.name], called)
        else:
            if name == ",":
                groups[-1].has_comma = True
            wants_value = True
    if call:
        raise mistake(functions[call.name], call)
    if wants_value:
        raise mistake("formula-missing-value", _Token("", len(formula) + 1))
    if groups:
        raise mistake("formula-open-bracket", groups[0].bracket)
