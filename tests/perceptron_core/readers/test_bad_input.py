import random

import pytest

from perceptron_core.errors import InputError
from perceptron_core.readers import load
from perceptron_core.trees import Tree

WORD = "{}\tw\t_\tX\t_\t_\t{}\tdep\t_\t_\n"


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", None, "empty"),
        (" \n\n", None, "empty"),
        ("text,label\n", None, "no examples"),
        (bytes(range(256)), None, "not text"),
        ("a\tone two three\n" * 20 + "b\tfour\0five\n", 21, "NUL"),
        (b"PK\x03\x04 no archive", None, "workbook"),
        ("a\tx y\na\tz w\na\tq r\n", None, "two classes are needed"),
        ("1.5,2,a\n2.5,3,a\n3.5,4,a\n", None, "two classes are needed"),
        ("(S (N a))\n(S (N b))\n", None, "no labels"),
        ("a (S (N x))\nb (S (N y)\na (S (N z))\n", 2, "never closed"),
        ("a (S (N x))\nb (S (N y)))\na (S (N z))\n", 2, "no opening one"),
        ("a (S (N x))\nb (S () y)\n", 2, "no label"),
        ("tree,label\n(S (N x)),a\n(S (N y),b\n", 3, "never closed"),
        ("1 |BT| (S x) |ET|\n-1 |BT| (S y)\n", 2, "|ET|"),
        ("1,2,a\n3,4,b\n5,a\n6,7,b\n8,9,a\n", 3, "2 cells where the others have 3"),
        ("1,2,a\n3,4,b\n6,7,b\n8,9,a\n5,6", 5, "2 cells where the others have 3"),
        ("1,a\n2,3,b\n6,7,b\n8,9,a\n5,6,a", 1, "2 cells where the others have 3"),
        ("x,y\n1,a\n2,b\n3o,a\n4,b\n5,a\n", 4, "'3o' in the column 'x' is not a number"),
        ("x,y\n1,a\n2,b\n1e999,a\n", 4, "limit"),
        ("@relation r\n@attribute a real\n@attribute b {x,y}\n@data\n1,x\n2\n", 6, "1 value for 2"),
        ("@relation r\n@attribute a real\n@data\n{1 2}\n", 4, "an attribute's index"),
        ("@relation r\n@attribute bag relational\n", 2, "'relational'"),
        ("@relation r\n@attribute a real\n1\n", 3, "or @data"),
        (b"\x1f\x8b\x08 cut short", None, "archive"),
        ("1 1:2\n-1 1:x\n1 2:1\n", 2, "not a number"),
        ("1 1:2\n-1 1:1 1:3\n", 2, "twice"),
        ('{"x": 1, "y": 0}\n{"x": 2, "y": }\n', 2, "not valid JSON"),
        ('{"x": 1, "y": 0}\n{"x": ' + "[" * 50_000 + "\n", 2, "nested too deeply"),
        (">a x\nAC\n>b y\nA3C\n", 4, "not a letter"),
        (WORD.format(1, 0) + WORD.format(2, 3) + WORD.format(3, 2), 1, "cycle"),
        (WORD.format(1, 0) + WORD.format(2, 7), 2, "head"),
        ("a\tx\nb\t" + "y" * 20_001, 2, "20,000 tokens"),
        ("a (S x)\nb " + "(S " * 2_001 + "x" + ")" * 2_001, 2, "2,000"),
        ("a (S x)\nb (S " + "x " * 20_001 + ")", 2, "20,000 words"),
        ("a\tx\nb\ty\n" * 50_100, None, "100,000"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_one_clear_message(refusal, content, line, cause):
    error = refusal(content)
    assert (error.file.name, error.line) == ("data.txt", line)
    assert cause in error.cause


def test_input_at_the_limits_is_read(read):
    assert len(read("a\tx\nb\t" + "y" * 20_000)[0].train[1].item) == 20_000
    deep = read("a (S x)\nb " + "(S " * 2_000 + "x" + ")" * 2_000)[0].train[1].item
    assert len(deep.labels) == 2_001


def test_a_file_over_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(InputError, match="200 MB"):
        load([tmp_path / "huge.csv"])


def test_a_test_file_must_match_the_training_file(refusal, write):
    content = "x,z,class\n1,2,a\n3,4,b\n"
    assert "lacks the column 'z'" in refusal(content, test=(write("x,class\n1,a\n", "t"),)).cause
    error = refusal(content, test=(write("x,z,class\n1,2,a\n1,2,c\n", "t"),))
    assert (error.file.name, error.line) == ("t", 3)


SOUND = [
    'id,x,hue,label\n1,0.5,red,a\n2,"1,500.5",blue,b\n3,2,red,a\n4,3,blue,b\n',
    "T\nx;z;y\n1,5;2;a\n2,5;1;b\n3;4;a\n",
    'a\t"one" two\nb\tthree four\na\tfive\n',
    "a one two\nb three\na four five\n",
    "a (S (N x)\n  (V y))\nb ( (S (N z)) )\n",
    "1 |BT| (S (N x)) |ET| 1:2 |EV|\n-1 |BT| (S y) |ET|\n",
    "1 1:0.5 3:2\n-1 2:1e3 400:1\n",
    "A , b , c , no .\nB , , , d , yes .\n",
    "@relation r\n@attribute a real\n@attribute 'b c' {x,y}\n@data\n1,x\n{0 2, 1 y}\n?,'y' % c\n",
    "a\tb\tz\nc\td\tx y\n\tmeta\tclass\n1\tp\tx\n2\tq\ty\n?\tq\ty\n",
    "__label__a , one two\n__label__b three\n",
    ">a pos\nACGT\n>b neg\nTT\nGG\n",
    '{"x": [1, 2], "m": {"k": "v"}, "y": true}\n{"x": [3, 4], "y": false}\n',
    "".join(f"# label = {y}\n" + WORD.format(1, 2) + WORD.format(2, 0) + "\n" for y in "ab"),
]
PIECES = [
    *"\n\n\t ,;|()\"'#>:.-01e[]{}\\é²٣\x85",
    "NA",
    "|BT|",
    "|ET|",
    "label",
    "9" * 5000,
    "\\ud800",
]


def mutated(text, generator):
    for _ in range(generator.randint(1, 5)):
        start = generator.randrange(len(text) + 1)
        end = start + generator.choice([0, 0, 1, 1, 3, 10, 200])
        elsewhere = text[generator.randrange(len(text) + 1) :][:12]
        text = (
            text[:start]
            + generator.choice(["", elsewhere, *generator.sample(PIECES, 3)])
            + text[end:]
        )
    return text


@pytest.mark.parametrize("rounds", [150, pytest.param(3000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("seed", range(len(SOUND)))
def test_fuzzed_files_are_read_or_refused(read, seed, rounds):
    generator, accepted = random.Random(seed), 0
    for _ in range(rounds):
        text = mutated(SOUND[seed], generator)
        try:
            dataset, _ = read(text, scale="standard", holdout=0.25)
        except InputError as error:
            assert error.file, text
            continue
        accepted += 1
        assert {example.label for example in dataset.train} == {-1, 1}, text
        for example in dataset.train:
            if dataset.kind == "tree":
                assert Tree.parse(str(example.item)) == example.item, text
            elif dataset.kind == "vector":
                assert all(abs(value) < float("inf") for value in example.item.values), text
    assert 0 < accepted < rounds
