"""Numbers with units, and sums of them as `calc()` and Tokens Studio write them."""

from __future__ import annotations

import ast
import math
import re
from typing import NamedTuple

REM = 16
_NUMBER = r"((?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)([a-z]+|%)?"
_SINGLE = re.compile(rf"([-+]?){_NUMBER}")
_OPERAND = re.compile(rf"(?<![\w.]){_NUMBER}")
_TWO_VALUES = re.compile(r"[\w%)]\s+[-+][\d.]")
"""`0 -1px` is a list, and no subtraction."""
_UNITS = {"rem": (REM, "px"), "pt": (4 / 3, "px"), "pc": (16, "px"), "in": (96, "px"), "cm": (96 / 2.54, "px")}
_UNITS |= {"mm": (96 / 25.4, "px"), "dp": (1, "px"), "sp": (1, "px"), "s": (1000, "ms")}
_UNITS |= {"turn": (360, "deg"), "rad": (180 / math.pi, "deg"), "grad": (0.9, "deg")}
_ROUNDINGS = {"floor": math.floor, "ceil": math.ceil, "round": lambda number: math.floor(number + 0.5)}
_INFINITY = 9999
"""For `calc(infinity * 1px)`, the usual radius of a pill."""
_LONGEST = 500


class Quantity(NamedTuple):
    amount: float
    unit: str
    """Lengths are in `px`, times in `ms` and angles in `deg`. Relative units stay as they are."""


def quantity(text: str) -> Quantity | None:
    """One number, with any unit."""
    if not (match := _SINGLE.fullmatch(text.strip().lower())):
        return None
    scale, unit = _UNITS.get(match[3], (1, match[3] or ""))
    amount = float(match[1] + match[2]) * scale
    return Quantity(amount, unit) if math.isfinite(amount) else None


def evaluate(text: str) -> Quantity | None:
    """None for what is no sum, or mixes units that only a browser could compare."""
    if single := quantity(text):
        return single
    if len(text) > _LONGEST or "#" in text or _TWO_VALUES.search(text):
        return None
    operands: dict[str, Quantity | None] = {"infinity": Quantity(_INFINITY, "")}

    def named(match: re.Match[str]) -> str:
        operands[name := f"_{len(operands)}"] = quantity(match[0])
        return name

    try:
        expression = _OPERAND.sub(named, " ".join(text.lower().split())).replace("^", "**")
        result = _value(ast.parse(expression, mode="eval").body, operands)
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError):
        return None
    return result if math.isfinite(result.amount) else None


def _value(node: ast.expr, operands: dict[str, Quantity | None]) -> Quantity:
    match node:
        case ast.Name(name) if known := operands.get(name):
            return known
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            amount, unit = _value(operand, operands)
            return Quantity(-amount if isinstance(sign, ast.USub) else amount, unit)
        case ast.BinOp(left, operator, right):
            return _operation(operator, _value(left, operands), _value(right, operands))
        case ast.Call(ast.Name(name), arguments):
            return _function(name, [_value(each, operands) for each in arguments])
    raise ValueError


def _operation(operator: ast.operator, a: Quantity, b: Quantity) -> Quantity:
    match operator:
        case ast.Add():
            return Quantity(a.amount + b.amount, _common_unit([a, b]))
        case ast.Sub():
            return Quantity(a.amount - b.amount, _common_unit([a, b]))
        case ast.Mult() if not (a.unit and b.unit):
            return Quantity(a.amount * b.amount, a.unit or b.unit)
        case ast.Div() if b.unit in ("", a.unit):
            return Quantity(a.amount / b.amount, "" if b.unit else a.unit)
        case ast.Pow() if not b.unit:
            return Quantity(math.pow(a.amount, b.amount), a.unit)
    raise ValueError


def _function(name: str, arguments: list[Quantity]) -> Quantity:
    unit = _common_unit(arguments)
    match name, [each.amount for each in arguments]:
        case "calc", [amount]:
            return Quantity(amount, unit)
        case (("min" | "max"), amounts):
            return Quantity((min if name == "min" else max)(amounts), unit)
        case "clamp", [low, amount, high]:
            return Quantity(max(low, min(amount, high)), unit)
        case _, [amount] if rounding := _ROUNDINGS.get(name.removesuffix("to")):
            return Quantity(rounding(amount), unit)
        case "roundto", [amount, digits]:
            return Quantity(round(amount, int(digits)), unit)
    raise ValueError


def _common_unit(quantities: list[Quantity]) -> str:
    (unit,) = {each.unit for each in quantities} - {""} or {""}
    return unit
