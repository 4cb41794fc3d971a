"""Rows as rival candidates."""

import json

import pytest

from perceptron_core.errors import InputError
from perceptron_core.readers import Reading
from perceptron_core.readers.grouping import load_groups

HEADER = "list,score,f1,text\n"
ROWS = "a,-2,1,one two\nb,-1,0,three four\na,-1,0.5,two one\nb,-3,1,four three\n"
NAMED = {"group": "list", "label": "f1", "prior": "score"}


@pytest.fixture
def grouped(write):
    def load(content, name="data.csv", seed=0, test=None, **options):
        tests = (write(test, "test" + name[4:]),) if test else ()
        reading = Reading(**NAMED | {"holdout": 0, "scale": "none", "test": tests} | options)
        return load_groups([write(content, name)], reading, seed)

    return load


def texts(groups):
    return [[groups.examples[x].written for x in group] for group in groups.members]


def test_many_rows_of_measurements_with_graded_qualities(grouped):
    rows = (f"g{n // 5},-1,{n * 37 % 1501 / 1501},{n * 91 % 1499 / 1499}\n" for n in range(1500))
    groups, _ = grouped("list,score,f1,fluency\n" + "".join(rows))
    assert (len(groups.members), groups.dataset.features) == (300, ("fluency",))


def numbered(numbers):
    return "".join(f"{n},-1,0,the w{n} one\n{n},-2,1,one w{n} the\n" for n in numbers)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (HEADER + ROWS, {}),
        ((HEADER + ROWS).replace(",", ";").replace("0.5", "0,5"), {}),
        (ROWS, {"group": "1", "prior": "2", "label": "3"}),
        (HEADER.replace("f1", "Quality") + ROWS, {"label": None}),
        (
            "".join(
                json.dumps(dict(zip(HEADER.strip().split(","), row.split(","), strict=True))) + "\n"
                for row in ROWS.splitlines()
            ),
            {"name": "data.jsonl"},
        ),
    ],
)
def test_rows_apart_are_gathered_and_ordered_by_prior(grouped, content, options):
    groups, understood = grouped(content, **options)
    assert texts(groups) == [["two one", "one two"], ["three four", "four three"]]
    assert (groups.qualities, groups.priors) == ([0.5, 1, 0, 1], [-1, -2, -1, -3])
    assert [each.name for each in groups.examples][:2] == ["example 3", "example 1"]
    assert not understood.ignored and not understood.notes


def test_without_a_prior_the_rows_keep_their_order(grouped):
    groups, _ = grouped(HEADER + ROWS, prior=None, columns=("text",))
    assert texts(groups)[0] == ["one two", "two one"] and groups.prior is None


def test_a_text_that_all_the_rivals_share_is_not_the_candidate(grouped):
    sources = {"a": "the long sentence to translate", "b": "and here is another such sentence"}
    rows = "".join(f"{row},{sources[row[0]]}\n" for row in ROWS.splitlines())
    _, understood = grouped(f"list,score,f1,text,sentence\n{rows}")
    assert understood.used == ("text",)
    assert understood.ignored == (("sentence", "the same within each group"),)


def test_neither_group_nor_prior_is_a_feature_of_a_row(grouped):
    groups, _ = grouped("list,score,f1,x,z\n1,-1,0,3,4\n1,-2,1,5,6\n2,-1,0,7,8\n2,-5,2,9,9\n")
    assert groups.dataset.features == ("x", "z") and groups.items[1].values == (5, 6)


@pytest.mark.parametrize("line", ["{} qid:{} 1:{}", "{} qid:{} |BT| (S (N w{})) |ET|"])
def test_qid_needs_no_option(grouped, line):
    rows = "\n".join(line.format(n % 3, n // 3, n) for n in range(6))
    groups, _ = grouped(rows, "data.dat", group=None, label=None, prior=None)
    assert groups.members == [range(3), range(3, 6)] and groups.qualities == [0, 1, 2] * 2


@pytest.mark.parametrize("seed", range(5))
def test_the_holdout_parts_neither_a_group_nor_its_copies(grouped, seed):
    copies = "".join(f"copy{row}\n" for row in numbered(range(6)).splitlines())
    groups, _ = grouped(HEADER + numbered(range(14)) + copies, holdout=0.25, seed=seed)
    assert [len(group) for group in groups.members] == [2] * 20 and len(groups.judged) == 5
    assert not {e.item for e in groups.dataset.train} & {e.item for e in groups.dataset.test}


def test_a_subset_is_of_whole_groups(grouped):
    groups, understood = grouped(HEADER + numbered(range(9)), subset=4)
    assert [len(group) for group in groups.members] == [2] * 4
    assert "4 of the 9 groups" in understood.notes[0]


def test_a_group_in_both_files_is_not_learned_from(grouped):
    renamed = "".join(f"new{row}\n" for row in numbered([0]).splitlines())
    overlapping = numbered([1]) + "1,-9,0,w1 alone here\n"
    namesake = numbered([7]).replace("7,", "2,")
    test = HEADER + renamed + overlapping + namesake
    groups, understood = grouped(HEADER + numbered(range(4)), test=test)
    assert [group[0] for group in texts(groups)[:2]] == ["the w2 one", "the w3 one"]
    assert (len(groups.train), len(groups.judged)) == (2, 3)
    assert "2 training groups also found among the tests" in understood.notes[0]
    assert "1 name of a training group" in understood.notes[1]


def test_other_parses_of_a_test_sentence_are_not_learned_from(grouped):
    def parses(name, word, labels):
        return "".join(f"{name},-{q},{q},({x} (N {word}) (V naps))\n" for q, x in enumerate(labels))

    train = HEADER + parses(1, "cat", "AB") + parses(2, "dog", "AB")
    groups, _ = grouped(train, test=HEADER + parses(9, "cat", "CD"))
    assert [groups.items[group[0]].words[0] for group in groups.members] == ["dog", "cat"]


@pytest.mark.parametrize(
    ("rows", "note", "sizes"),
    [
        ("c,-1,1,all alone\n", "1 group of one candidate kept", [2, 2, 1]),
        ("c,-1,1,as good\nc,-2,1,good as\n", "1 group of equal qualities kept", [2, 2, 2]),
        ("a,-1,,no quality\n", "1 row with no 'f1' left out", [2, 2]),
        ("a,NA,1,no prior\n", "1 row with no 'score' left out", [2, 2]),
        ("a,-1,1,\n", "1 row with missing values left out", [2, 2]),
    ],
)
def test_what_teaches_nothing_is_counted_with_its_line(grouped, rows, note, sizes):
    groups, understood = grouped(HEADER + ROWS + rows)
    [said] = understood.notes
    assert said.startswith(note) and said.endswith("(data.csv, line 6)")
    assert [len(group) for group in groups.members] == sizes


def test_a_prior_that_runs_the_wrong_way_is_pointed_out(grouped):
    assert "negate a cost" in grouped(HEADER + numbered(range(5)))[1].notes[0]


@pytest.mark.parametrize(
    ("rows", "options", "cause", "line"),
    [
        (ROWS + ",-1,1,no group\n", {}, "must name its group", 6),
        (ROWS + "a,-1,good,a word\n", {}, "quality must be one", 6),
        (ROWS + "a,-inf,1,no chance\n", {}, "prior must be one", 6),
        ("a,-1,1,one two\nb,-1,0,two one\n", {}, "nobody has a rival", 2),
        ("a,-1,1,one two\na,-2,1,two one\n", {}, "nothing to learn", 2),
        ("a,-1,,one two\na,-2,,two one\n", {}, "nor has any other", 2),
        ("a,-1,1,one two\na,-2,0,one two\n", {}, "'text' never differs", None),
        (ROWS, {"label": None}, "quality with --label", None),
        (ROWS, {"group": "lists"}, "did you mean 'list'", None),
        (ROWS, {"prior": "f1"}, "both --label and --prior", None),
        (ROWS, {"columns": ("list",)}, "cannot be among --columns", None),
        (ROWS, {"test": HEADER + ROWS}, "among the tests too", None),
    ],
)
def test_refusals(grouped, rows, options, cause, line):
    with pytest.raises(InputError, match=cause) as caught:
        grouped(HEADER + rows, **options)
    assert (caught.value.file.name, caught.value.line) == ("data.csv", line)


@pytest.mark.parametrize("cell", ["the w{} one", "{}.25"])
def test_qualities_that_all_differ_do_not_make_a_column_their_copy(grouped, cell):
    rows = "".join(f"{n // 2},-{n},0.{n:03},{cell.format(n)},0.{n:03}\n" for n in range(1, 25))
    _, understood = grouped("list,score,f1,text,copy\n" + rows)
    assert understood.used == ("text",)
    assert dict(understood.ignored) == {"copy": "gives the label away"}
