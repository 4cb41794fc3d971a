import json
import sys

import openpyxl
import pytest

from perceptron_core.examples import Vector
from perceptron_core.readers import Reading, load
from perceptron_core.trees import Tree

TEXTS = [
    ("spam", "win a prize, now"),
    ("ham", "see you at noon"),
    ("spam", "cheap pills for you"),
    ("ham", "well, I am late, sorry"),
]
TREES = [("yes", "(S (N cats) (V nap))"), ("no", "(NP (D a) (N cat))")] * 2
ARFF_TEXTS = "@relation mail\n@attribute body string\n@attribute kind {spam,ham}\n@data\n"
ARFF = "% xor\n@RELATION x\n@ATTRIBUTE 'a b' REAL\n"
ARFF += "@attribute c integer [0,1]\n@attribute d{n,y}\n@DATA\n"


def pairs(dataset):
    names = {1: dataset.positive, -1: dataset.negative}
    return [(names[example.label], example.item) for example in dataset.train]


def lines(template, rows):
    return "".join(template.format(*row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", lines("{}\t{}", TEXTS)),
        ("a.tsv", lines("{1}\t{0}", TEXTS)),
        ("a.txt", lines("{} {}", TEXTS)),
        ("a.txt", lines("{}: {}", TEXTS)),
        ("a.txt", lines("{1} {0}", TEXTS)),
        ("a.csv", lines("{1},{0}", TEXTS)),
        ("a.md", "| label | text |\n|---|:--|\n" + lines("| {} | {} |", TEXTS)),
        ("a.txt", lines("{},{}", TEXTS)),
        ("a.csv", lines("{},{}", TEXTS)),
        ("a.txt", lines("{}|{}", TEXTS)),
        ("a.txt", lines("__label__{} {}", TEXTS)),
        ("a.txt", lines("__label__{} , {}", TEXTS)),
        ("a.txt", lines("__label__{}\t{}", TEXTS)),
        ("a.txt", "My mail\n" + lines("__label__{} ; {}", TEXTS)),
        ("a.txt", lines("{1} __label__{0}", TEXTS)),
        ("a.csv", "label,text\n" + lines('__label__{},"{}"', TEXTS)),
        ("a.arff", ARFF_TEXTS + lines("'{1}',{0}", TEXTS)),
        ("a.tab", "kind\tsaid\nd\tstring\nclass\tmeta include=True\n" + lines("{}\t{}", TEXTS)),
        ("a.csv", lines('{},"{}"', TEXTS)),
        ("a.csv", "label,text\n" + lines("{},{}", TEXTS)),
        ("a.csv", "text,label\n" + lines('"{1}",{0}', TEXTS)),
        ("a.csv", "v1,v2,,\n" + lines('{},"{}",,', TEXTS)),
        ("a.csv", "Art;Nachricht\n" + lines("{};{}", TEXTS)),
        ("a.jsonl", "".join(json.dumps({"t": t, "label": y}) + "\n" for y, t in TEXTS)),
        ("a.json", json.dumps([{"tokens": t.split(), "label": y} for y, t in TEXTS], indent=1)),
    ],
)
def test_labelled_texts(read, name, content):
    dataset, _ = read(content, name)
    assert pairs(dataset) == [
        (label, tuple(text.replace(",", " ,").lower().split())) for label, text in TEXTS
    ]
    assert (dataset.kind, dataset.tokens) == ("sequence", "words")


@pytest.mark.parametrize(
    "content",
    [
        lines("{}\t{}", TREES),
        lines("{} {}", TREES),
        lines("{}\n(\n{}\n)", TREES),
        lines("{1}\t{0}", TREES),
        lines("{}\n{}\n", TREES),
        lines("{} ( {} )", TREES).replace(") (", ")\n    ("),
        lines("{} qid:4 |BT| {} |ET|", TREES),
        "label,parse\n" + lines("{},{}", TREES),
        lines("{} |BT| {} |BT| (BOW (a *)) |ET| 1:0.5 |EV|", TREES),
        "".join(json.dumps({"tree": t, "label": y}) + "\n" for y, t in TREES),
    ],
)
def test_labelled_trees(read, content):
    assert pairs(read(content)[0]) == [(label, Tree.parse(tree)) for label, tree in TREES]


@pytest.mark.parametrize(
    "content",
    [
        "0,0,-\n0,1,+\n1,0,+\n1,1,-",
        "-,0,0\n+,0,1\n+,1,0\n-,1,1",
        "0,0,0\n0,1,1\n1,0,1\n1,1,0",
        "0 0 -1\n0  1 +1\n1 0 +1\n 1 1 -1",
        "0.0e+00 0.0e+00 -1.0e+00\n0 1 1.000e+00\n1 0 1E+00\n1 1 -1",
        '// made by hand\n[\n{\n"x": [0, 0], "y": 0},\n'
        '{"x": [0, 1], "y": 1}, {"x": [1, 0], "y": 1}, {"x": [1, 1], "y": 0}]',
        "x1\tx2\ty\n0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0",
        "x,y,xor\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no",
        "0,1,2\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no",
        '"a" "b" "c"\n"1" 0 0 "no"\n"2" 0 1 "yes"\n"3" 1 0 "yes"\n"4" 1 1 "no"',
        "-1\n+1 2:1\n+1 qid:3 1:1 # a remark\n-1 1:1 2:1",
        "-1 cost:2.0\n+1 cost:2.0 2:1\n+1 cost:0.5 1:1\n-1 cost:2 1:1 2:1",
        ARFF + "0,0,n\n0, 1, 'y' % a remark\n% another\n1 0 y\n1,1,n,{2}",
        ARFF + "{}\n{1 1, 2 y}\n{0 1,2 'y'}\n{0 1, 1 1}",
        "z\ta\tb\tw\nd\tc\tcontinuous\ts\nclass\t\t\tignore\nn\t0\t0\ny\t0\t1\ny\t1\t0\nn\t1\t1",
        "a,b,z\nc,c,n y\n,,c\n0,0,n\n0,1,y\n1,0,y\n1,1,n",
        "a\tb\tz\nc\tc\td\n\t\t\n0\t0\tn\n0\t1\ty\n1\t0\ty\n1\t1\tn",
        "cD#z,C#a,b\nn,0,0\ny,0,1\ny,1,0\nn,1,1",
        "0,1,2\n0,0,0\n0,1,1\n1,0,1\n1,1,0",
        "-1\n+1 1:1\n+1 0:1\n-1 0:1 1:1",
        "".join(f'{{"x": [{a}, {b}], "y": {a ^ b}}}\n' for a in (0, 1) for b in (0, 1)),
    ],
)
def test_vectors(read, content):
    found = [(example.label, example.item.values) for example in read(content)[0].train]
    assert found == [(-1, (0, 0)), (1, (0, 1)), (1, (1, 0)), (-1, (1, 1))]


@pytest.mark.parametrize(
    "texts",
    [["abc", "aec"], ["0011", "0101"], ["(())", "(()("], ["我 爱北京天安门", "天气 很好啊"]],
)
def test_texts_that_are_not_sentences_are_characters(read, texts):
    dataset, _ = read(f"+\t{texts[0]}\n-\t{texts[1]}\n")
    assert (dataset.tokens, [example.written for example in dataset.train]) == ("chars", texts)


def test_a_character_keeps_its_modifiers(read):
    assert read("+\ta👩‍💻\n-\tb🇫🇷\n")[0].train[0].item == ("a", "👩‍💻")


def test_the_choice_of_tokens_can_be_overruled(read):
    assert read("+\ta b\n-\tc d\n", tokens="chars")[0].train[0].item == ("a", " ", "b")
    assert read("+\t123\n-\t456\n", tokens="chars")[0].train[0].item == ("1", "2", "3")


def test_wide_libsvm_stays_sparse(read):
    dataset, _ = read("1 5:2 90000:8\n-1 5:-4\n", scale="standard")
    assert [e.item for e in dataset.train] == [Vector((0.5, 1), (4, 89999)), Vector((-1,), (4,))]


def test_timbl_rows_are_named_categories(read):
    dataset, _ = read("NP , industry , NN , no .\nS , , , , , yes .\n")
    assert (dataset.positive, dataset.negative) == ("yes", "no")
    on = [n for n, v in zip(dataset.features, dataset.train[1].item.values, strict=True) if v]
    assert on == ["x1 = S", "x2 = ,", "x3 = ,"]


def conllu(*words, comment=""):
    rows = ("{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\t_\n".format(*word.split("|")) for word in words)
    return comment + "".join(rows) + "\n"


def test_conllu_becomes_an_ordinary_tree(read):
    first = conllu(
        "1-2|don't|_|_|_", "1|New York|PROPN|2|nsubj", "2|naps|VERB|0|root", "2.1|x|X|_|_",
        "3|)|PUNCT|2|punct", comment="# sent_id = s1\n# label = a\n",
    )  # fmt: skip
    dataset, understood = read(first + conllu("1|Go|VERB|0|root", comment="# label = b\n"))
    tree = dataset.train[0].item
    assert str(tree) == "(root (nsubj (PROPN New_York)) (VERB naps) (punct (PUNCT -RRB-)))"
    assert Tree.parse(str(tree)) == tree
    assert (understood.identifiers[0], dataset.positive, dataset.negative) == (("s1",), "a", "b")


@pytest.mark.parametrize("title", [">{} {}", ">{}|{}", ">{} label={} len=4"])
def test_fasta_with_the_class_in_its_titles(read, title):
    records = [("s1", "pos", "AC\ngt"), ("s2", "neg", "TTTT"), ("s3", "pos", "ACGA*")]
    dataset, _ = read(lines(title + "\n{}", records))
    assert pairs(dataset) == [
        ("pos", tuple("ACGT")),
        ("neg", tuple("TTTT")),
        ("pos", tuple("ACGA")),
    ]


@pytest.mark.parametrize(
    ("good", "bad", "first"),
    [
        (
            "I loved it, truly\nI was moved\n",
            "I slept\nI left, bored\n",
            ("i", "loved", "it", ",", "truly"),
        ),
        (
            "so good, so true\nfine, very fine\n",
            "dull, too long\nbad, so bad\n",
            ("so", "good", ",", "so", "true"),
        ),
        ("abc\nabd\n", "xyz\nxyw\n", ("a", "b", "c")),
        (
            "( (S (N a)\n  (V b)) )\n(S (N c))\n",
            "(NP (N a))\n(NP (N b))\n",
            Tree.parse("(S (N a) (V b))"),
        ),
        (">a\nAC\n>b\nAG\n", ">c\nTT\n>d\nTG\n", ("A", "C")),
        ("w,h\n1.5,2\n3.5,4\n", "h,w\n5,6.5\n7,8.5\n", Vector((1.5, 2))),
    ],
)
def test_one_file_for_each_class(read, good, bad, first):
    dataset, understood = read(
        {"films_good.txt": good, "films_bad.txt": bad}, positive="films_good"
    )
    assert (dataset.name, dataset.positive, dataset.negative) == ("films", "good", "bad")
    assert [example.label for example in dataset.train] == [1, 1, -1, -1]
    assert (dataset.train[0].item, understood.label) == (first, "the file")


def test_test_files_take_their_class_from_their_names(read, write):
    test = (write("xy\n", "neg_test.txt"), write("ab\n", "test/pos.txt"))
    dataset, _ = read({"pos.txt": "abc\n", "neg.txt": "xyz\n"}, test=test)
    assert [(e.label, e.item) for e in dataset.test] == [(-1, ("x", "y")), (1, ("a", "b"))]


def test_files_with_their_own_labels_are_joined(read):
    dataset, _ = read(
        {"one.tsv": lines("{}\t{}", TEXTS[:2]), "two.tsv": lines("{}\t{}", TEXTS[2:])}
    )
    assert [label for label, _ in pairs(dataset)] == [label for label, _ in TEXTS]


def test_workbook(tmp_path, read):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Birds")
    for row in [["Survey"], [], [None, "mass", "flies"], *([None, n / 8, n > 2] for n in range(5))]:
        sheet.append(row)
    book.save(tmp_path / "birds.xlsx")
    dataset, understood = read((tmp_path / "birds.xlsx").read_bytes(), "birds.xlsx")
    assert pairs(dataset)[3] == ("TRUE", Vector((0.375,)))
    assert (dataset.features, understood.places[0][1]) == (("mass",), 4)
    book.copy_worksheet(sheet)
    book.save(tmp_path / "birds.xlsx")
    with pytest.raises(ValueError, match="--sheet"):
        load([tmp_path / "birds.xlsx"])
    assert load([tmp_path / "birds.xlsx"], Reading(sheet="Birds"))[0].features == ("mass",)


@pytest.mark.parametrize(
    ("files", "options", "kind", "positive", "examples"),
    [
        ("promoters.data", {}, "sequence", "+", 106),
        ("sonar.csv", {}, "vector", "R", 208),
        ("iris.csv", {"positive": "Iris-setosa"}, "vector", "Iris-setosa", 150),
        ("penguins.csv", {"positive": "Adelie"}, "vector", "Adelie", 344),
        ("heart_scale.libsvm", {}, "vector", "+1", 270),
        ("trec_num_test.svmtk", {}, "tree", "1", 500),
        ("pud_news.conllu pud_wiki.conllu", {}, "tree", "news", 200),
        ("amp_negative.fasta amp_positive.fasta", {}, "sequence", "positive", 600),
        ("vote.arff", {}, "vector", "republican", 435),
        ("titanic.csv", {}, "vector", "1", 891),
        ("timbl_dimin.test", {"positive": "T"}, "vector", "T", 950),
    ],
)
def test_public_data(shared_data, files, options, kind, positive, examples):
    dataset, _ = load([shared_data / name for name in files.split()], Reading(**options))
    assert (dataset.kind, dataset.positive) == (kind, positive)
    assert len(dataset.train) + len(dataset.test) == examples


def test_a_cell_merged_down_a_column_holds_for_each_row(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Survey"], ["label", "mass"], *([None, n / 8] for n in range(6))]:
        book.active.append(row)
    book.active["A3"], book.active["A6"] = "yes", "no"
    for cells in "A1:B1", "A3:A5", "A6:A8":
        book.active.merge_cells(cells)
    book.save(tmp_path / "merged.xlsx")
    dataset, _ = load([tmp_path / "merged.xlsx"], Reading(holdout=0))
    assert [example.label for example in dataset.train] == [1, 1, 1, -1, -1, -1]


def test_declared_categories_may_be_numbers(read):
    arff = "@relation r\n@attribute ward {1,2}\n@attribute on date\n@attribute z {a,b}\n@data\n"
    dataset, understood = read(arff + "1,'May 1',a\n2,'May 2',b\n2,'May 3',a\n?,'May 4',b\n")
    assert (dataset.features, understood.ignored) == (("ward = 1", "ward = 2"), (("on", "dates"),))
    orange = "ward\tz\tn\nd\td\tc\n\tclass\t\n1\ta\t5\n2\tb\t6\n2\ta\t7\n"
    assert read(orange)[0].features == ("ward = 1", "ward = 2", "n")


def test_an_attribute_with_one_value_is_there_or_absent(read):
    arff = "@relation r\n@attribute tea { t}\n@attribute jam { t}\n@attribute z {a,b}\n@data\n"
    dataset, understood = read(arff + "t,?,a\n?,t,b\n?,?,a\n")
    assert dataset.features == ("tea = absent", "tea = t", "jam = absent", "jam = t")
    assert dataset.train[0].item == Vector((0, 1, 1, 0))
    assert "? is read as 'absent'" in understood.notes[0]


def test_unnamed_numbers_that_may_be_identifiers_are_kept_with_a_note(read):
    content = "".join(f"0.{n},{n * 7_654_321 % 9_999_991},{'ab'[n % 2]}\n" for n in range(1, 30))
    dataset, understood = read(content)
    assert dataset.features == ("x1", "x2")
    assert understood.notes[0].startswith("column 2 has large whole numbers")
    assert not read(content, columns=("1", "2"))[1].notes
    assert not read("rate,income,label\n" + content)[1].notes


def test_letters_that_name_oranges_types_may_be_values(read):
    content = "p,q,class\nc,t,d\nc,c,d\nt,c,s\nc,t,s\nt,t,d\n"
    assert len(read(content)[0].train) == 5


def test_a_fasttext_line_may_have_several_labels(read, refusal):
    content = "__label__tea __label__pot a b\n__label__pot c d\n__label__cup e f\n"
    assert "tea, pot; name the one to learn with --positive" in refusal(content).cause
    assert [e.label for e in read(content, positive="pot")[0].train] == [1, 1, -1]
    assert [e.label for e in read(content, positive="__label__tea")[0].train] == [1, -1, -1]


def test_parquet(read, tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "mass": pyarrow.array([0.1, None, 2.5, 1.0], pyarrow.float32()),
        "at": [[1, 2], [3, 4], [5, 7], [1, 1]],
        "hue": pyarrow.array(["red", "tan", "tan", "tan"]).dictionary_encode(),
        "photo": [b"\xff"] * 4,
        "flies": [True, False, True, False],
    }
    parquet.write_table(pyarrow.table(columns), tmp_path / "saved")
    dataset, _ = read((tmp_path / "saved").read_bytes(), "birds.parquet")
    assert dataset.features == ("mass", "at 1", "at 2", "hue = red", "hue = tan")
    assert pairs(dataset)[0] == ("true", Vector((0.1, 1, 2, 1, 0)))
    assert dataset.train[1].written == (None, "3", "4", "tan")


def test_parquet_with_maps_and_texts_as_bytes(read, tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    sizes = [[("wing", n)] for n in (3, 1, 2, 1)]
    columns = {
        "size": pyarrow.array(sizes, pyarrow.map_(pyarrow.string(), pyarrow.int8())),
        " hue ": [b"red", b"tan", b"tan", b"red"],
        "label": [0, 1, 0, 1],
    }
    parquet.write_table(pyarrow.table(columns), tmp_path / "saved")
    dataset, _ = read((tmp_path / "saved").read_bytes(), "birds.parquet")
    assert dataset.features == ("size.wing", "hue = red", "hue = tan")


def test_parquet_without_its_library_names_the_extra(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "`parquet` extra" in refusal(b"PAR1\0PAR1").cause


@pytest.mark.parametrize(
    ("title", "key"),
    [
        (">s{0} [organism={1}] [strain=X{0}]", "organism"),
        (">sp|P{0}|K_B Kinase {0} OS={1} OX={0} PE=1", "OS"),
        (">s{0} len=4; species={1}", "species"),
        (">XP_{0}.1 kinase {0} [{1}]", "organism"),
    ],
)
def test_a_value_in_a_fasta_title_is_whole(read, title, key):
    species = ["Mus musculus", "Mus spretus"] * 4
    dataset, _ = read(lines(title + "\nACGT", enumerate(species)), label=key)
    assert [label for label, _ in pairs(dataset)] == species


def test_a_comment_after_a_fasta_class_is_no_part_of_it(read):
    dataset, _ = read(lines(">s{0} label={1} seen on day {0}\nACGT", enumerate(["pos", "neg"] * 4)))
    assert (dataset.positive, dataset.negative) == ("pos", "neg")


def test_a_documents_comments_hold_for_all_its_sentences(read):
    opening = "# newdoc id = {}\n# meta::genre = {}\n"
    comments = [opening.format(1, "news"), "", "# note = odd\n", opening.format(2, "bio"), ""]
    content = "".join(conllu("1|Go|VERB|0|root", comment=comment) for comment in comments)
    dataset, _ = read(content, label="meta::genre")
    assert [label for label, _ in pairs(dataset)] == ["news"] * 3 + ["bio"] * 2


def test_a_second_root_hangs_from_the_first(read):
    odd = conllu("1|Go|VERB|0|root", "2|stop|VERB|0|root", comment="# label = a\n")
    dataset, _ = read(odd + conllu("1|Go|VERB|0|root", comment="# label = b\n"))
    assert str(dataset.train[0].item) == "(root (VERB Go) (root (VERB stop)))"


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (r"(S (SYM :\)) (N a))", (r":\)", "a")),
        (r"(S (SYM :\() (SYM \)))", (r":\(", r"\)")),
        (r"(S (SYM \) (N a))", ("\\", "a")),
        ("(S (SYM :\\))\n  (N a))", (r":\)", "a")),
    ],
)
def test_a_backslash_may_escape_a_bracket(read, tree, words):
    item = read(f"yes {tree}\nno (S (N b))\n")[0].train[0].item
    assert (item.words, Tree.parse(str(item))) == (words, item)


@pytest.mark.parametrize("layout", ["{} , {} , {} .", "{},{},{}.", "{} {} {}"])
def test_no_timbl_symbol_is_missing(read, layout):
    rows = [("a", "?", "T"), ("b", "NA", "J"), ("b", "=", "T"), ("a", "?", "J")]
    dataset, _ = read(lines(layout, rows), format="timbl")
    assert [example.written for example in dataset.train] == [row[:2] for row in rows]
    assert (dataset.positive, dataset.negative) == ("J", "T")
