"""Read numbers and workings as a student with a calculator would."""

import math
import re
from decimal import Context, Decimal

_DIGITS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans("−" + _DIGITS, "--0123456789", ", ")
_ROOMY = Context(prec=700)

UNSIGNED = rf"\d(?:[\d,]*\d)?(?:\.\d+)?(?:×10[{_DIGITS}]+)?"
NUMBER = rf"(?:[+−] ?)?{UNSIGNED}"


def is_number(text):
    return bool(re.fullmatch(NUMBER, text))


def read(text):
    assert is_number(text), f"{text!r} is not a number"
    return Decimal(text.replace("×10", "e").translate(_LOWERED))


def total(texts):
    result = Decimal(0)
    for text in texts:
        result = _ROOMY.add(result, read(text))
    return result


def rounds_to(value, text, units=0.5):
    """To the last figure shown. A large whole number's last zeros may be only places."""
    shown = read(text)
    _, digits, exponent = shown.as_tuple()
    if exponent == 0 and len(digits) > 3:
        exponent = min(shown.normalize().as_tuple().exponent, 1 if len(digits) == 4 else 9)
    return abs(Decimal(value) - shown) <= Decimal(units + 1e-6).scaleb(exponent)


def is_percentage(text, part, whole):
    """Only all is 100%, and only none is 0%."""
    shown = float(text.removesuffix("%"))
    if shown % 1:
        return abs(shown - min(max(100 * part / whole, 0.1), 99.9)) <= 0.05 + 1e-6
    if shown in (0, 100) or part in (0, whole):
        return shown * whole == 100 * part
    return abs(shown - min(100 * part / whole, 99)) <= 0.5 + 1e-6


def is_amount(text, count, log10):
    """A count, or the power of ten that it reaches."""
    if count is not None:
        return text == f"{count:,}"
    return text.startswith("10") and text[2:].translate(_LOWERED) == str(math.floor(log10))


def calculate(working, decay=None):
    """The value of a working such as `(1 + λ × 2)² ÷ √(3 × 4)`; None if it has words in it."""
    source = re.sub(UNSIGNED, lambda number: repr(float(read(number[0]))), working)
    source = re.sub(f"[{_DIGITS}]+", lambda power: f"**{power[0].translate(_LOWERED)}", source)
    source = re.sub(r"(?<=[\dλ)]) ?\(", "*(", source).replace("λ", repr(decay))
    for sign, code in {"×": "*", "÷": "/", "−": "-", "√": "sqrt"}.items():
        source = source.replace(sign, code)
    if not re.fullmatch(r"(?:[\d.+\-*/() ]|(?<=\d)e|sqrt|exp)+", source):
        return None
    return eval(source, {"__builtins__": {}, "sqrt": math.sqrt, "exp": math.exp})
