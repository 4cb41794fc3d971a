import random

import numpy as np
import pytest


def table(header, row, count=24):
    generator = random.Random(0)
    rows = (
        row.format(n=n, x=round(generator.random(), 3), y="ab"[n % 3 > 0], code=int(n % 3 > 0))
        for n in range(count)
    )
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


def test_columns_can_be_asked_for(read, refusal):
    content = table("id,x,class", "{n},{x},{y}")
    assert read(content, columns=("ID", "2"))[0].features == ("id", "x")
    assert "is the label" in refusal(content, columns=("x", "class")).cause
    assert "did you mean 'class'" in refusal(content, label="clas").cause


def test_a_text_is_preferred_to_the_numbers_beside_it(read):
    dataset, understood = read(table("who,x,said,class", "P{n},{x},it was film {n},{y}"))
    assert (dataset.kind, understood.used, dataset.train[1].name) == ("sequence", ("said",), "P1")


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
    dataset, understood = read("u,v,class\n1,2,a\n1,2,b\nNA,3,a\n4,,b\n5,6,\n7,8,b\n", test=(test,))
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
    assert "did you mean 'bee'" in refusal(content, positive="be").cause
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
