"""From a text to the tokens or the tree that a kernel sees."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from statistics import median

from perceptron_core.errors import InputError
from perceptron_core.examples import Tokens
from perceptron_core.readers.limits import MAX_DEPTH, MAX_TOKENS
from perceptron_core.readers.options import Tokenizing
from perceptron_core.tokens import Tokenizer, tokenize
from perceptron_core.trees import Tree

_MAX_NODES = 5 * MAX_TOKENS
_SHORT = 20  # characters: a name, a word or a code
_TAGGED = re.compile(r"(\S+/[^\sa-z/]\S*\s+)+\S*")  # as in the/DT cat/NN


def choose_tokens(texts: Sequence[str], asked: Tokenizing) -> tuple[Tokenizer, bool]:
    """How to cut texts, and whether to mark their starts and ends."""
    if asked != "auto":
        return ("chars", True) if asked == "padded" else (asked, False)
    sample = [text[:200] for text in texts[:: len(texts) // 500 + 1]]
    sentences = [text for text in sample if len(text.split()) > 1 and not _is_unspaced(text)]
    if 2 * len(sentences) >= len(sample):
        tagged = sum(bool(_TAGGED.fullmatch(text)) for text in sentences)
        return "exact" if 2 * tagged > len(sentences) else "words", False
    # A few strings over a few letters are a worked example, and must add up as in the textbook.
    worked = len(sample) < 20 and len(set("".join(sample))) <= 10
    return "chars", median(map(len, sample)) <= _SHORT and not worked


def _is_unspaced(text: str) -> bool:
    """Whether most of it is in a script that puts no spaces between words."""
    scripts = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
    return 2 * sum(unicodedata.name(char, "").startswith(scripts) for char in text) > len(text)


def read_tokens(text: str, tokenizer: Tokenizer, padded: bool = False) -> Tokens:
    tokens = tokenize(text, tokenizer, padded, most=MAX_TOKENS + 1)
    if len(tokens) > MAX_TOKENS + 2 * padded:
        raise InputError(f"this example is over the limit of {MAX_TOKENS:,} tokens")
    return tokens


def looks_like_tree(text: str) -> bool:
    """True of a tree even with a bracket missing, so that the fault is named."""
    return bool(
        re.match(r"\(\s*(\([\s(]*+[^\s()]|[^\s()]+\s*\(|[^\s()]+(\s+[^\s()]+)+\s*\)+$)", text)
    )


def read_tree(text: str) -> Tree:
    """A tree within the limits, without the Penn Treebank's empty outer brackets."""
    if text.count("(") > _MAX_NODES:
        raise InputError(f"this tree is over the limit of {_MAX_NODES:,} brackets")
    if len(text.split(None, 4 * _MAX_NODES)) > 4 * _MAX_NODES:
        raise InputError(f"this tree is over the limit of {MAX_TOKENS:,} words")
    tree = Tree.parse(text)
    labels, parents = tree.labels, tree.parents
    if not labels[0] and parents.count(0) == 1 and len(labels) > 2:
        labels, parents = labels[1:], tuple(parent - 1 for parent in parents[1:])
    elif not labels[0] and len(labels) > 1:
        labels = ("ROOT", *labels[1:])
    if "" in labels:
        raise InputError("a pair of brackets has no label")
    if len(labels) - len(set(parents)) + 1 > MAX_TOKENS:
        raise InputError(f"this tree is over the limit of {MAX_TOKENS:,} words")
    tree = Tree(tuple(map(sys.intern, labels)), parents)
    if len(labels) > MAX_DEPTH and tree.heights[0] > MAX_DEPTH:
        raise InputError(f"this tree is deeper than the limit of {MAX_DEPTH:,}")
    return tree
