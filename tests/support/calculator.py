"""Shown arithmetic, done again as a student would do it on a calculator."""

import re
from math import exp, sqrt

_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", "√": "sqrt", ",": ""})


def calculated(working):
    text = re.sub("×10([⁻⁰¹²³⁴-⁹]+)", lambda found: "e" + found[1].translate(_RAISED), working)
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda found: "**" + found[0].translate(_RAISED), text)
    text = text.translate(_SIGNS).replace(") (", ") * (")
    assert re.fullmatch(r"([-+*/(). \de]|sqrt|exp)+", text), working
    return eval(text, {"sqrt": sqrt, "exp": exp})
