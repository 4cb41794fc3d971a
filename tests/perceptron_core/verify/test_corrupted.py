"""Whatever is altered, dropped, added or moved, the verifier names the line."""

import copy
import random

import pytest

from perceptron_core.errors import InputError
from perceptron_core.examples import Vector
from perceptron_core.verify import verify

LEARNERS = ["perceptron", "voted", "averaged", "svm"]
PREMISES = ("start", "example", "pair", "unlabelled", "rerank", "candidate")
CHOICES = ("picked", "pair")  # another choice would be just as true


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    elif path != ("event",):
        yield path


def altered(event, path):
    event = holder = copy.deepcopy(event)
    for key in path[:-1]:
        holder = holder[key]
    match value := holder[path[-1]]:
        case bool():
            value = not value
        case int():
            value = -value if path[-1] in ("guess", "label") else value + 1
        case float():
            value += abs(value) * 0.001 + 0.01
        case str():
            value += "?"
        case None:
            value = 1
    holder[path[-1]] = value
    return event


def claims(trace):
    """Every field that is not a premise, grouped by its kind of event and its name."""
    groups = {}
    for index, event in enumerate(trace.events):
        if event["event"] not in PREMISES:
            for path in (path for path in leaves(event) if path[0] not in CHOICES):
                name = [key for key in path if isinstance(key, str) and not key.isdigit()]
                groups.setdefault((event["event"], *name), []).append((index, path))
    return groups


def assert_fields_guarded(trace, chance, most=None, only=None):
    groups = [group for group in claims(trace).items() if not only or group[0][0] in only]
    for (event, *name), places in chance.sample(groups, most or len(groups)):
        index, path = chance.choice(places)
        if name[-1] in ("in_a", "in_b"):
            # The next position may be just as true, so step outside the example.
            change = copy.deepcopy(trace.events[index])
            change["part"][name[-1]][path[-1]] += 1000
        else:
            change = altered(trace.events[index], path)
        report = verify(trace.spliced(index, index + 1, change), full=True)
        assert not report.ok, (trace.events[index], path)
        # These are wrong only together with later lines.
        jointly = (event, *name) in {("compare", "parts"), ("floor", "moments")}
        jointly |= event in ("pool", "lineup") or name == ["rival"]
        jointly |= trace.events[0].get("learner") == "svm" and event in ("support", "margin")
        assert jointly or report.line == index + 1, (trace.events[index], path, report)


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_field_of_every_learner(traced, learner):
    trace = traced("dense", "linear()", learner=learner, train=5, test=1)
    assert_fields_guarded(trace, random.Random(1))


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_field_of_a_plane(traced, learner):
    items = [Vector(point) for point in [(1.0, 2.0), (1.5, -1.0), (-0.5, 0.1)]]
    trace = traced(items, "linear()", learner=learner, train=2, order="file", ties="mistake")
    assert trace.numbers("surface") and bool(trace.numbers("novikoff")) == (learner != "svm")
    assert_fields_guarded(trace, random.Random(1), only=("floor", "surface", "novikoff"))


def test_every_field_of_a_pair(paired, sort, kernel):
    trace = paired(sort, kernel, seed=3)
    assert verify(trace.path).ok
    assert_fields_guarded(trace, random.Random(kernel))


def test_some_fields_of_every_kernel(traced, sort, kernel):
    assert_fields_guarded(traced(sort, kernel, train=3, test=1), random.Random(kernel), most=6)


@pytest.mark.slow
@pytest.mark.parametrize("learner", LEARNERS)
def test_every_field_of_every_kernel(traced, sort, kernel, learner):
    trace = traced(sort, kernel, learner=learner, train=3, test=1, seed=len(learner))
    assert_fields_guarded(trace, random.Random(kernel + learner))


@pytest.mark.parametrize("learner", LEARNERS)
def test_lines_dropped_repeated_swapped_and_cut(traced, learner):
    assert_lines_guarded(traced("dense", "linear()", learner=learner, train=4, test=1), learner)


def assert_lines_guarded(trace, learner):
    chance = random.Random(2)
    for kind in dict.fromkeys(event["event"] for event in trace.events):
        i = chance.choice(trace.numbers(kind))
        event, end = trace.events[i], len(trace.events)
        damages = [(i + 1, i + 1, event), (i, i + 1)]
        if i + 1 < end:
            damages += [(i, i + 2, trace.events[i + 1], event), (i + 1, end)]
        for damage in damages:
            report = verify(trace.spliced(*damage), full=True)
            assert not report.ok, damage
            jointly = learner == "svm" and kind == "support"
            assert jointly or damage[0] + 1 <= report.line <= damage[0] + 2, (damage, report)


@pytest.mark.parametrize("learner", LEARNERS[:3])
def test_every_field_and_line_of_a_reranking(reranked, learner):
    trace = reranked("dense", "linear()", learner=learner, train=4, test=1, most=3, seed=1)
    assert any(event.get("precedents") for event in trace.events)
    own = {event["event"] for event in trace.events} - {"compare", "part", "written"}
    assert_fields_guarded(trace, random.Random(1), only=own)
    if learner == "voted":
        assert_lines_guarded(trace, learner)


@pytest.mark.slow
def test_every_field_of_a_reranking_under_every_kernel(reranked, sort, kernel):
    learner = LEARNERS[len(kernel) % 3]
    trace = reranked(sort, kernel, learner=learner, train=3, test=1, most=3, seed=2)
    assert_fields_guarded(trace, random.Random(kernel))


def test_a_file_cut_inside_a_line(traced):
    trace = traced("dna", train=3)
    text = trace.path.read_bytes()
    for size in (30, len(text) // 2, len(text) - 5):
        trace.path.write_bytes(text[:size])
        assert verify(trace.path).line == text[:size].count(b"\n") + 1


def test_a_part_moved_to_other_tokens(traced):
    trace = traced([tuple("abca"), tuple("aec")], "subsequence(length=2)", train=2)
    index = next(i for i in trace.numbers("part") if trace.events[i]["part"]["label"] == ["c", "a"])
    part = trace.events[index]["part"]
    for positions in ([1, 3], [2, 0]):
        assert verify(trace.changed(index, part=part | {"in_a": positions})).line == index + 1


def test_a_part_moved_to_an_occurrence_just_as_tight(traced):
    trace = traced([tuple("aab"), tuple("a")], "subsequence(length=1)", train=2)
    index = next(i for i in trace.numbers("part") if trace.events[i]["part"]["label"] == ["a"])
    moved = trace.events[index]["part"] | {"in_a": [1]}
    assert verify(trace.changed(index, part=moved)).line == index + 1


def test_columns_dropped_added_and_moved(traced, sort, kernel):
    trace, chance = traced(sort, kernel, train=2, test=0), random.Random(kernel)
    index = trace.numbers("compare")[1]
    table = trace.events[index].get("table", [])
    nothing = {"label": ["z", "z"], "a": 0, "b": 0}
    damages = [[*table, nothing]]
    if len(table) > 1:
        at = chance.randrange(len(table))
        damages += [table[:at] + table[at + 1 :], [], table[::-1]]
    for damaged in damages:
        assert verify(trace.changed(index, table=damaged)).line == index + 1


def test_a_part_dropped_and_its_weight_hidden_in_the_remainder(traced):
    trace = traced("dna", train=3)
    first, following = trace.numbers("compare")[:2]
    pair, weight = trace.events[first], trace.events[following - 1]["part"]["weight"]
    forged = pair | {"remainder": pair["remainder"] + weight}
    rest = trace.events[first + 1 : following - 1]
    assert verify(trace.spliced(first, following, forged, *rest)).line == following


@pytest.mark.parametrize(
    "change",
    [
        {"kernel": "normalized(tree(decay=0.41))"},
        {"kernel": "tree(decay=0.4)"},
        {"kernel": "normalized(tree(decay=4))"},
        {"kernel": "normalized(tree(decay=print(1)))"},
        {"kernel": "normalized(dependency(decay=0.4, match='words'))"},
        {"learner": "voted"},
        {"learner": "svm"},
        {"order": "file"},
        {"seed": 1},
        {"epochs": 1},
        {"kind": "sequence"},
    ],
)
def test_rules_other_than_those_followed(traced, change):
    assert not verify(traced("trees").changed(0, **change)).ok


def test_the_other_tie_rule(traced):
    trace = traced([("a",), ("b",)], train=2, order="file", ties="mistake")
    assert not verify(trace.changed(0, ties="negative")).ok


def test_altered_examples(traced):
    trace = traced("dense", train=4)
    for index in trace.numbers("example"):
        assert not verify(trace.changed(index, label=-trace.events[index]["label"])).ok
        assert not verify(trace.changed(index, vector={"values": [1, 2, 3]})).ok
        short = {"values": [1], "indices": [0, 1]}
        assert verify(trace.changed(index, vector=short)).line == index + 1


def test_rounding_may_not_break_a_tie(traced):
    trace = traced([("a", "b"), ("a", "c"), ("a",)], "linear()", train=2, order="file")
    index = trace.numbers("score")[-1]
    assert trace.events[index]["score"] == 0
    assert verify(trace.changed(index, score=1e-16, guess=1)).line == index + 1


def test_a_line_that_is_not_the_best(traced):
    trace = traced("dense", train=12)
    [index] = trace.numbers("flat")
    positives = sum(event.get("label") == 1 for event in trace.events[1:13])
    a, b, _ = trace.events[index]["line"]
    report = verify(trace.changed(index, line=[a, b, -100], wrong=positives))
    assert report.line == index + 1
    assert "another line" in report.problem


def test_an_svm_that_is_consistent_but_not_optimal(traced):
    trace = traced("dense", "rbf(gamma=1)", learner="svm", train=8)
    for event in trace.events:
        for field in {"support": ["weight"], "margin": ["bias", "cost"], "score": ["score"]}.get(
            event["event"], []
        ):
            event[field] /= 2
    trace.events[0]["cost"] /= 2
    report = verify(trace.spliced(0, len(trace.events), *trace.events))
    assert "inside the margin" in report.problem


def test_files_that_are_no_trace_of_ours(traced, tmp_path):
    with pytest.raises(InputError, match="upgrade"):
        verify(traced("dna", train=2).changed(0, format=3, novelty=True))
    for content in (b"", b"a,b\n1,2\n", b'{"event": "login"}\n', b"\xff\xfe\x00"):
        (tmp_path / "other").write_bytes(content)
        with pytest.raises(InputError, match="not a trace"):
            verify(tmp_path / "other")
    with pytest.raises(InputError, match="cannot be read"):
        verify(tmp_path / "missing")
