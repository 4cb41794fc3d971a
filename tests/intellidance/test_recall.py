"""A run is taken from the cache only if learning again would give the same."""

import pytest

from intellidance.lesson import gather
from intellidance.storage.store import Store
from intellidance.study import study
from perceptron_core import run
from perceptron_core.kernels.kernel import KERNELS

ROWS = "text,label\n" + "".join(
    f"{word} {mood} film,{mood}\n"
    for word in ("a", "the", "one", "this", "that", "some")
    for mood in ("good", "bad")
)


@pytest.fixture
def studied(tmp_path, monkeypatch):
    """Gives whether it had to learn, the trace as written, and what was said."""
    runs, choose = [], run.choose
    monkeypatch.setattr(run, "choose", lambda *given: runs.append(1) or choose(*given))
    (tmp_path / "data.csv").write_text(ROWS)

    def once(source=tmp_path / "data.csv", **options):
        before, said, path = len(runs), [], tmp_path / "trace.jsonl"
        study(gather(source, **options), path, said.append, store=Store(tmp_path / "cache"))
        return len(runs) > before, path.read_bytes(), said

    return once


@pytest.mark.parametrize(
    "options", [{}, {"source": "dances"}, {"source": "xor", "learner": "voted"}], ids=str
)
def test_a_recalled_run_is_written_and_told_as_it_was(studied, options):
    learned, *first = studied(**options)
    assert learned
    assert studied(**options, minutes=2, theme="light") == (False, *first)


def test_other_data_options_or_wishes_are_learned_afresh(studied, tmp_path):
    studied()
    for options in {"seed": 1}, {"epochs": 1}, {"cast": ["3"]}, {"exclude": ["3"]}:
        assert studied(**options)[0], options
    (tmp_path / "data.csv").write_text(ROWS.replace("some", "any"))
    assert studied()[0]


def test_a_users_own_kernel_is_never_recalled(studied, monkeypatch):
    monkeypatch.setattr(KERNELS["ngram"], "__module__", "mine")
    assert all(studied(kernel="normalized(ngram(length=1))")[0] for _ in range(2))


def test_the_cache_holds_the_text_of_only_the_few_who_may_be_staged(studied, tmp_path):
    texts = [f"row{n} is {('good', 'bad')[n % 2]}" for n in range(300)]
    (tmp_path / "data.csv").write_text("text,label\n" + "".join(f"{t},{t[-3:]}\n" for t in texts))
    trace = studied(kernel="ngram(length=1)")[1]
    (entry,) = (path.read_bytes() for path in (tmp_path / "cache").rglob("*.entry"))
    assert all(text.split()[0].encode() in trace for text in texts)
    assert sum(f"row{n}".encode() in entry for n in range(100, 300)) < 50
