"""Compressed files, archives and folders."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from perceptron_core.errors import InputError
from perceptron_core.readers import Reading, load

TABLE = b"width,height,shape\n1.5,2,tall\n3,1.5,flat\n1,2.5,tall\n4,2,flat\n"
ROOMS = {
    "pos/a.txt": b"a warm room\nwith a view\n",
    "pos/b.txt": "a fine caf\xe9 too".encode("cp1252"),
    "neg/a.txt": b"a cold room",
    "neg/more/c": b"no view at all",
}
LITTER = {"README.md": b"About", "pos/.DS_Store": b"\0\1", "__MACOSX/pos/._a.txt": b"\0\1"}
LITTER |= {"pos/a.txt~": b"a warm roo", "pos/~$a.txt": b"\0\1", "neg/LICENSE.txt": b"Free"}


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def tarred(files):
    saved = io.BytesIO()
    with tarfile.open(fileobj=saved, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return saved.getvalue()


@pytest.fixture
def folder(write, tmp_path):
    def folder(files, name="rooms"):
        for inner, content in files.items():
            write(content, f"{name}/{inner}")
        return tmp_path / name

    return folder


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("boxes.csv.gz", gzip.compress(TABLE)),
        ("boxes.csv.bz2", bz2.compress(TABLE)),
        ("boxes.csv.xz", lzma.compress(TABLE)),
        ("boxes.zip", zipped({"data/boxes.csv": TABLE, "data/boxes.names": b"About", **LITTER})),
        ("boxes.tar.gz", tarred({"./boxes.csv": TABLE})),
        ("boxes.zip", zipped({"boxes.csv.gz": gzip.compress(TABLE), "Index": b"boxes.csv.gz"})),
    ],
    ids=["gzip", "bzip2", "xz", "zip", "tar", "gzip in zip"],
)
def test_a_packed_table_is_read_as_the_plain_one(read, name, content):
    assert read(content, name)[0] == read(TABLE, "boxes.csv")[0]


def test_packed_files_may_each_be_a_class(read):
    dataset, _ = read({"pos.txt.gz": gzip.compress(b"abc\n"), "neg.txt.gz": gzip.compress(b"xy\n")})
    assert (dataset.positive, dataset.negative) == ("pos", "neg")


def test_a_folder_for_each_class(folder, write):
    rooms = folder(ROOMS | LITTER)
    inside = {f"set/{name}": content for name, content in ROOMS.items()} | {"about.txt": b"Ours"}
    packed = write(zipped(inside), "rooms.zip"), write(tarred(inside), "rooms.tgz")
    for paths in [rooms], [rooms / "neg", rooms / "pos"], packed[:1], packed[1:]:
        dataset, understood = load(paths, Reading(holdout=0))
        assert [(example.label, example.written) for example in dataset.train] == [
            (-1, "a cold room"),
            (-1, "no view at all"),
            (1, "a warm room with a view"),
            (1, "a fine café too"),
        ]
        assert (understood.identifiers[1], dataset.positive) == (("c",), "pos")


def test_folders_are_the_classes_however_they_are_given(folder, write):
    rooms, linked = folder(ROOMS), folder({"neg/a.txt": ROOMS["neg/a.txt"]}, "linked")
    (linked / "pos").symlink_to(rooms / "pos")
    (linked / "neg/more").symlink_to(rooms / "neg/more")
    (linked / "neg/loop").symlink_to(linked)
    windows = write(zipped({name.replace("/", "\\"): text for name, text in ROOMS.items()}))
    expected = load([rooms], Reading(holdout=0))[0].train
    for paths in [linked], [windows], [rooms / "neg", rooms / "pos"]:
        for label in None, "file":
            assert load(paths, Reading(holdout=0, label=label))[0].train == expected


def test_an_example_may_be_about_a_licence(folder):
    dataset, _ = load([folder(ROOMS | {"pos/license plate.txt": b"a b c"})], Reading(holdout=0))
    assert dataset.train[-1].written == "a b c"


def test_an_archive_that_cannot_be_read_is_not_taken_for_text(refusal):
    assert "Zstandard; unpack it" in refusal(b"\x28\xb5\x2f\xfd\0\1").cause
    assert "no data files" in refusal(zipped({})).cause


def test_an_archive_within_an_archive_is_named_as_such(refusal):
    inner = zipped({"data.csv": "a,class\n1,x\n2,y\n"})
    assert "another archive" in refusal(zipped({"inner.zip": inner})).cause


def test_the_advice_on_a_split_leads_to_its_parts(folder):
    whole = folder({f"{part}/{n}": text for part in ("train", "test") for n, text in ROOMS.items()})
    with pytest.raises(InputError, match="name the one to train on"):
        load([whole])
    dataset, _ = load([whole / "train"], Reading(test=(whole / "test",)))
    assert [example.label for example in dataset.test] == [-1, -1, 1, 1]


@pytest.mark.parametrize("names", [("train.csv", "test.csv"), ("a/boxes.csv", "b/boxes.csv")])
def test_several_tables_are_not_taken_for_examples(refusal, names):
    cause = refusal(zipped(dict.fromkeys(names, TABLE)), "boxes.zip").cause
    assert all(name in cause for name in names) and "name the files to read" in cause


def test_the_limit_holds_for_what_is_unpacked(refusal):
    half = b"\n" * 100_000_001
    for content in 2 * gzip.compress(half, 1), zipped({"a/x": half, "b/x": half}):
        assert "unpacked" in (cause := refusal(content).cause) and "200 MB" in cause


def test_the_limits_hold_for_parquet(refusal, tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    repeated = pyarrow.DictionaryArray.from_arrays([0] * 3000, ["word " * 20_000])
    for column, limit in (repeated, "200 MB"), (list(range(100_001)), "100,000"):
        parquet.write_table(pyarrow.table({"text": column}), tmp_path / "saved")
        assert limit in refusal((tmp_path / "saved").read_bytes()).cause
    assert "cannot open it as Parquet" in refusal(b"PAR1\0\0\0\0").cause
