import random
import re
import shlex

import numpy as np
import pytest


def table(header, row, count=24):
    generator = random.Random(0)
    rows = (
        row.format(
            n=n, x=round(generator.random(), 3), y="ab"[n % 3 > 0], code=int(n % 3 > 0),
            half=2 * n // 3, few=n % 5,
        )
        for n in range(count)
    )  # fmt: skip
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("header", "row", "why"),
    [
        ("id,x,class", "{n},{x},{y}", "identifier"),
        ("PatientID,x,class", "7{code}{code},{x},{y}", "identifier"),
        (",x,class", "{n},{x},{y}", "identifier"),
        ("", "{n},{x},{y}", "identifier"),
        ("", "84{n}7302,{x},{y}", "identifier"),
        ("who,x,class", "P-{n},{x},{y}", "identifier"),
        ("Name,x,class", "Mr. John Jacob Smith {n},{x},{y}", "identifier"),
        ("account,x,class", "{n}3{code}7,{x},{y}", "identifier"),
        ("nummer,x,class", "2{n:02}{code},{x},{y}", "identifier"),
        ("x,kunde,class", "{x},100{code}{n:02},{y}", "identifier"),
        ("voucher,x,class", "QX {half},{x},{y}", "identifier"),
        ("Surname,x,class", "Smith{few},{x},{y}", "identifier"),
        ("who,x,class", "Mr. John Jacob Smith {n},{x},{y}", "identifier"),
        ("kind,x,class", "{y},{x},{y}", "gives the label away"),
        ("code,x,class", "{code},{x},{y}", "gives the label away"),
        ("fine_label,x,class", "{y}{code}{x:.0f},{x},{y}", "gives the label away"),
        ("seen,x,class", "2020-01-{n:02},{x},{y}", "dates"),
        ("site,x,class", "north,{x},{y}", "never varies"),
    ],
)
def test_columns_that_are_no_features(read, header, row, why):
    dataset, understood = read(table(header, row))
    assert [reason for _, reason in understood.ignored] == [why]
    assert len(dataset.features) == 1


def test_a_quantity_in_steps_of_one_is_no_identifier(read):
    assert read(table("x,z,class", "{n},{x},{y}"))[0].features == ("x", "z")
    assert read(table("income,z,class", "2{n:02}00,{x},{y}"))[0].features == ("income", "z")


def test_long_categories_are_no_texts(read):
    content = table("history,x,class", "all credits paid back {few},{x},{y}", 40)
    assert len(read(content)[0].features) == 6


def test_columns_can_be_asked_for(read, refusal):
    content = table("id,x,class", "{n},{x},{y}")
    assert read(content, columns=("ID", "2"))[0].features == ("id", "x")
    assert "is the label" in refusal(content, columns=("x", "class")).cause
    assert "did you mean 'class'" in refusal(content, label="clas").cause


def test_a_text_is_preferred_to_the_numbers_beside_it(read):
    dataset, understood = read(table("who,x,said,class", "P{n},{x},it was film {n},{y}"))
    assert (dataset.kind, understood.used) == ("sequence", ("said",))
    assert (dataset.train[1].name, understood.identifiers[1]) == ("example 2", ("P1",))


def test_a_label_inside_the_examples_is_taken_out(read):
    trees, _ = read("a\t(a (N x))\nb\t(b (N y))\n")
    assert [str(example.item) for example in trees.train] == ["(ROOT (N x))", "(ROOT (N y))"]
    assert read("(a (N x))\n( (b (N y)) )\n", label="root")[0] == trees
    texts, _ = read("ham\tHam: see you\nspam\tSpam: win now\n")
    assert texts.train[1].item == ("win", "now")


def test_the_first_column_is_the_label_where_the_last_is_one_answer_of_many(read):
    generator = random.Random(1)
    rows = [
        ["left", "right"][n % 2] + "".join(generator.choices([",y", ",n"], k=5)) for n in range(30)
    ]
    assert read("\n".join(rows))[1].label == "column 1"


def test_a_target_that_is_a_quantity_is_not_swapped_for_another_column(refusal):
    assert "classes (label from target)" in refusal(table("target,n,sex", "{x},{n},{y}")).cause


def test_missing_values_and_repeats_are_counted(read, write):
    test = write("class,v,u\na,2,1\nb,9,9\n", "test.csv")
    content = "u,v,class\n1,2,a\n1,2,b\nNA,3,a\n4,,b\n5,6,\n7,8,b\n"
    dataset, understood = read(content, test=(test,), missing="drop")
    assert [example.item.values for example in dataset.test] == [(1, 2), (9, 9)]
    assert understood.notes == (
        "3 rows with missing values left out (data.txt, lines 4, 5, 6)",
        "1 training example found under both labels",
        "1 test example also found in training",
    )


def test_scales_and_categories_are_fitted_on_training_alone(read, write):
    test = write("x,hue,class\n1000,green,a\n", "test.csv")
    content = "x,hue,class\n1,red,a\n3,blue,b\n1,blue,a\n3,red,b\n"
    dataset, _ = read(content, test=(test,), scale="standard")
    assert dataset.features == ("x", "hue = blue", "hue = red")
    assert dataset.test[0].item.values == (998, 0, 0)
    held, _ = read(table("x,class", "{x},{y}"), holdout=0.5, scale="standard")
    values = np.array([example.item.values for example in held.train])
    assert (values.mean(), values.std()) == pytest.approx((0, 1))


def test_a_short_test_file_has_a_header_where_training_has_one(read, write):
    content = "hue,size,ripe\n" + "red,big,no\nred,small,yes\ntan,big,yes\ntan,small,no\n" * 2
    dataset, _ = read(content, test=(write("hue,size,ripe\ntan,big,yes\n", "test.csv"),))
    assert [example.item for example in dataset.test] == [dataset.train[2].item]


def test_the_holdout_is_stratified_and_seeded(read):
    content = table("x,class", "{x},{y}")
    splits = [read(content, holdout=0.25, seed=seed)[0] for seed in (0, 0, 1)]
    assert splits[0] == splits[1] != splits[2]
    for dataset in splits:
        assert sorted(example.label for example in dataset.test) == [-1] * 4 + [1] * 2
    assert {example.label for example in read(content, holdout=0.99)[0].train} == {-1, 1}


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("+", "-"),
        ("1", "0"),
        ("+1", "-1"),
        ("Yes", "No"),
        ("true", "false"),
        ("cat", "dog"),
        ("x", "y"),
        ("y", "n"),
        ("t", "f"),
        ("spam", "ham"),
        ("malignant", "benign"),
        ("tumour", "normal"),
        ("tested_positive", "tested_negative"),
        ("stable", "unstable"),
        ("recurrence", "no-recurrence"),
        ("EU", "NA"),
        ("A", "a"),
    ],
)
def test_the_positive_class(read, positive, negative):
    dataset, _ = read(f"{negative}\tabc\n{positive}\txyz\n")
    assert (dataset.positive, dataset.negative) == (positive, negative)


def test_more_than_two_classes(read, refusal):
    content = "".join(f"{label}\t{label}{n}\n" for label in ("ant", "bee", "cat") for n in "xy")
    assert "ant (2), bee (2), cat (2). Name one with --positive" in refusal(content).cause
    assert "did you mean 'bee'" in refusal(content, positive="bea").cause
    rest, _ = read(content, positive="Bee")
    assert ([e.label for e in rest.train], rest.negative) == ([-1, -1, 1, 1, -1, -1], "other")
    two, understood = read(content, positive="cat", negative="ant")
    assert [example.label for example in two.train] == [-1, -1, 1, 1]
    assert "2 examples of other classes left out" in understood.notes


def test_files_that_may_or_may_not_be_classes_are_asked_about(read, refusal):
    files = {name: table("x,sex", "{x},{y}") for name in ("ill.csv", "well.csv")}
    assert "--label 2 or --label file" in refusal(files).cause
    assert read(files, label="file")[0].positive == "ill"
    assert read(files, label="2")[0].positive == "a"


@pytest.mark.parametrize("outputs", ["0001", "0111", "0110"])
def test_a_truth_tables_class_is_its_last_column(read, outputs):
    rows = "".join(f"{n // 2},{n % 2},{output}\n" for n, output in enumerate(outputs))
    assert read("a,b,gate\n" + rows)[1].label == "gate"


def test_empty_texts_at_the_end_are_missing_values_and_no_footer(read):
    _, understood = read("text,label\nnice one,pos\nso dull,neg\n,pos\n,neg\n", "data.csv")
    assert understood.notes == ("2 rows with missing values left out (data.csv, lines 4, 5)",)


def test_a_category_from_which_the_class_follows_is_named(read):
    rows = (
        f"{'xyz'[n % 3]},{'ABEF'[n % 4]},{'pass' if n % 4 < 2 else 'fail'}\n" for n in range(40)
    )
    _, understood = read("group,grade,result\n" + "".join(rows), "data.csv")
    assert "the class follows from 'grade' alone" in understood.notes[0]


RARE = "amount,label\n" + "".join(f"{n / 8},{float(n in (7, 30)):.3f}\n" for n in range(200))


def test_a_rare_class_is_tested_too(read):
    dataset, _ = read(RARE, holdout=0.25)
    assert [sum(e.label > 0 for e in side) for side in (dataset.train, dataset.test)] == [1, 1]
    assert (dataset.positive, dataset.negative) == ("1", "0")


def test_a_subset_is_seeded_and_keeps_both_classes_and_the_files_names(read):
    first, again, other = (read(RARE, subset=20, seed=seed)[0] for seed in (0, 0, 1))
    assert first == again != other
    assert sorted(example.label for example in first.train) == [-1] * 19 + [1]
    assert all(e.name == f"example {e.item.values[0] * 8 + 1:.0f}" for e in first.train)
    assert len(read(RARE, subset=500)[0].train) == 200


def test_without_a_usual_name_the_rarer_class_is_positive(read):
    assert read("ant\tabc\nant\tabd\nbee\txyz\n")[0].positive == "bee"
    assert read("yes\tabc\nyes\tabd\nno\txyz\n")[0].positive == "yes"


def test_a_class_can_be_named_as_the_list_shows_it(read, refusal):
    names = ["Marsh finch of the northern reed beds and river banks", "Marsh tit", "Dune lark"]
    content = "".join(f"{n}.5,{names[n % 3]}\n" for n in range(12))
    shown = re.search(r"(Marsh finch.*?) \(4\)", refusal(content).cause)[1]
    assert shown.endswith("…") and read(content, positive=shown)[0].positive == names[0]
    assert read(content, positive="dune")[0].positive == "Dune lark"
    assert all(name in refusal(content, positive="Marsh").cause for name in names[:2])
    numbers = "".join(f"{n}.5,{10 * (n % 3 + 1)}\n" for n in range(12))
    assert "no class '1'" in refusal(numbers, positive="1").cause


def drawn(header, *columns):
    """Forty rows, each cell drawn from its column's values; `#` is a measurement."""
    chance = random.Random(2)
    rows = (
        ",".join(
            f"{chance.random():.3f}" if c == "#" else chance.choice(c.split()) for c in columns
        )
        for _ in range(40)
    )
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("content", "label"),
    [
        (drawn("type,x,habitat", "e p", "#", "wood field moor"), "type"),
        (drawn("sex,x,bought", "m f", "#", "yes no"), "bought"),
        (drawn("hue,x,bought", "red tan", "#", "yes no"), "bought"),
        (drawn("hue,x,fruit", "red tan green", "#", "plum pear"), "fruit"),
        (drawn("sex,bought,x", "m f", "yes no", "#"), "bought"),
        (drawn("survived,class,x", "0 1", "first second third", "#"), "survived"),
        (drawn("category,x,bought", "toys food books", "#", "0 1"), "bought"),
        (drawn("hue,default,job", "red tan green", "1 2", "cook smith clerk"), "default"),
        (drawn("sex,a,b,c,d,ill", "m f", *["0 1"] * 5), "ill"),
        (drawn("", "0 1", "#", "g b"), "column 3"),
        (drawn("", "a b c", "0 1", "#").replace(",0.", ",it is a test 0."), "column 2"),
    ],
    ids=range(11),
)
def test_the_class_column(read, content, label):
    assert read(content)[1].label == label


@pytest.mark.parametrize(
    ("content", "choices"),
    [
        (drawn("edible,x,place found", "e p", "#", "wood field"), ["edible", "place found"]),
        (drawn("left,x,has_car", "0 1", "#", "0 1"), ["left", "has_car"]),
        (drawn("class,x,survived", "crew guest", "#", "no yes"), ["class", "survived"]),
        (drawn("x,smokes,ill,z", "#", "0 1", "y n", "#"), ["smokes", "ill"]),
        (drawn("party,a,b,c", "left right", *["y n"] * 3), ["party", "c"]),
        (drawn("", "e p", "#", "wood field"), ["column 1", "column 3"]),
    ],
    ids=range(6),
)
def test_rival_class_columns_are_asked_about(read, refusal, content, choices):
    advised = re.findall(r"--label (.+?) \(", refusal(content).cause)
    assert [read(content, label=shlex.split(each)[0])[1].label for each in advised] == choices


@pytest.mark.parametrize(
    "header", ["400.5,401.5,402.5,group", "412,530,780,group", "0.1,0.2,0.3,tissue", "0,1,2,3"]
)
def test_a_header_of_numbers_is_no_example(read, header):
    dataset, _ = read(drawn(header, "#", "#", "#", "0 1"))
    assert (len(dataset.train), dataset.features) == (40, tuple(header.split(",")[:3]))


def test_a_first_row_that_may_be_a_header_is_asked_about(read, refusal):
    content = drawn("0.7,0.2,odd", "#", "#", "case control")
    assert "--header yes or --header no" in refusal(content, positive="case").cause
    sizes = [len(read(content, positive="case", header=way)[0].train) for way in ("yes", "no")]
    assert sizes == [40, 41]


def test_a_header_that_lacks_its_last_name_is_not_shifted(refusal):
    assert (
        "3 cells where the others have 4" in refusal(drawn("a,b,c", "1 2", "#", "#", "p q")).cause
    )


@pytest.mark.parametrize("cell", ["{code}.{n}", "{code}{few}"])
def test_a_number_from_which_the_class_follows_is_named(read, cell):
    _, understood = read(table("x,stars,class", "{x}," + cell + ",{y}", 40))
    assert "the class follows from 'stars' alone" in understood.notes[0]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("(0 (1 (2 a) (0 4)) (2 b))\n(4 (3 (2 a) (4 c)) (2 b))\n", {"label": "root"}),
        ("neg (0 (1 (2 a) (0 4)) (2 b))\npos (4 (3 (2 a) (4 c)) (2 b))\n", {}),
        ("(neg (neg (pos a) (neg 4)) (pos b))\n(pos (pos (pos c)))\n", {"label": "root"}),
    ],
)
def test_nodes_on_the_scale_of_the_class_are_taken_out(read, content, options):
    assert str(read(content, **options)[0].train[0].item) == "(ROOT (X (X a) (X 4)) (X b))"


def test_phrases_that_also_serve_as_roots_are_kept(read):
    content = "(S (NP (N a)) (VP (V b) (S (VP (V c)))))\n(SQ (V b) (NP (N a)))\n"
    assert "(S (VP" in str(read(content, label="root")[0].train[0].item)


def test_missing_values_are_filled_from_the_training_rows(read, write):
    test = write("x,hue,class\n?,NA,a\n100,red,b\n", "test.csv")
    content = "x,hue,class\n1,tan,a\n,tan,b\n5,red,a\n3,,b\n"
    dataset, understood = read(content, test=(test,))
    assert (dataset.test[0].item.values, dataset.test[0].written) == ((3, 0, 1), (None, None))
    assert [example.item.values for example in dataset.train[1::2]] == [(3, 0, 1)] * 2
    assert understood.notes[0].startswith("4 missing values in 3 rows filled")
    assert read(content, test=(test,), scale="standard")[0].test[0].item.values == (0, 0, 1)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "content",
    [
        table("text,class", "Word {half} here,{y}", 60) + "\nWORD 3 here,a\nword 7 HERE,b",
        table("x,z,class", "{few},{half}.50,{y}", 40) + "\n0,0.5,a\n1.0,0.500,b",
        drawn("p,q,r,s,t,class", *["y n y n ?"] * 5, "a b"),
        "".join(f"{n % 2} (S (N w{n % 15}))\n" for n in range(60)),
        "".join(f"{n % 2} 1:{n % 16} {'2:0' * (n > 30)}\n" for n in range(64)),
    ],
    ids=["texts", "numbers", "filled", "trees", "sparse"],
)
def test_no_test_example_is_a_training_example(read, content, seed):
    dataset, _ = read(content, holdout=0.25, seed=seed, scale="standard")
    assert {e.item for e in dataset.train}.isdisjoint(e.item for e in dataset.test)
    assert 0.1 < len(dataset.test) / len(dataset.train) < 0.4


def test_a_truth_table_repeated_is_not_split(read):
    dataset, understood = read("0,0,0\n0,1,1\n1,0,1\n1,1,0\n" * 25, holdout=0.25)
    assert (len(dataset.train), dataset.test) == (100, ())
    assert "too few different examples" in understood.notes[0]
