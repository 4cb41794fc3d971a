import json
from pathlib import Path

import pytest

from intellidance.explain.exhibits import Names
from intellidance.explain.run import Examples
from intellidance.lesson import gather
from intellidance.plan.routines.tables import can_tabulate
from intellidance.study import examine
from perceptron_core.differences import differing_constituents

RANKED = "".join(f"{n % 2} qid:{n // 2} 1:{n % 2 + n / 50} 2:{n % 5}\n" for n in range(16))


@pytest.fixture(scope="module")
def parses():
    return examine(gather("parses"), say=lambda _: None)


def test_the_sample_improves_on_its_grammar_and_opens_again(cli):
    told = "first choice 0.500, reranked 0.900, best possible 1.000"
    assert told in cli("trace", "parses").out
    assert cli("verify", "run.jsonl").status == 0
    again = cli("trace", "run.jsonl", "-o", "copy.jsonl", "--json")
    assert told in again.err and Path("copy.jsonl").read_bytes() == Path("run.jsonl").read_bytes()
    found = json.loads(again.out)
    assert [found[f"{key}_quality"] for key in ("first", "chosen", "best")] == [0.5, 0.9, 1]

    text = Path("run.jsonl").read_text()
    Path("run.jsonl").write_text(text.replace('"chosen_quality":0.9', '"chosen_quality":1.0'))
    assert cli("verify", "run.jsonl").status == cli("trace", "run.jsonl").status == 1


def test_the_sample_stages_a_story(parses):
    opening, *later = parses.steps
    assert opening.is_mistake and parses.mistakes_before(opening.step) == 0
    assert {(each.is_mistake, each.pick == each.first) for each in later} == {
        (mistake, first) for mistake in (True, False) for first in (True, False)
    }
    assert parses.tests[0].gain > 0 and any(each.is_mistake for each in parses.tests)
    assert (parses.marks(opening.best), parses.marks(opening.pick)) == (1, -1)
    assert parses.marks(opening.best, before=opening.step) == 0
    assert sum(parses.lives) == len(parses.picks)
    for each in parses.steps + parses.tests:
        sides = differing_constituents(parses.item(each.pick), parses.item(each.rival))
        assert sum(map(len, sides)) == 1


def test_every_audition_adds_up_and_can_be_danced(parses):
    examples = Examples(parses, Names())
    for each in parses.steps[1:] + parses.tests:
        pulls = sum(precedent.pull for precedent in each.precedents)
        assert each.prior_lead + pulls + each.rest == pytest.approx(each.lead)
        assert {s.example for s in each.standings} >= {each.first, each.pick, each.best, each.rival}
        top = each.precedents[0]
        assert parses.value(top.round, each.pick) == pytest.approx(top.round_pick)
        assert can_tabulate(examples, examples.pair(each.rival, each.pick))
        assert can_tabulate(examples, examples.pair(top.round, each.favoured(top)))


@pytest.mark.parametrize(
    ("good", "bad", "kernel"),
    [
        ("the/D w{}/N naps/V", "the/D w{}/V naps/N", "tagged"),
        ("the w{} naps", "w{} the naps", "ngram"),
        ("(S (NP the w{}) (VP naps))", "(S (NP the) (VP w{} naps))", "tree"),
    ],
)
def test_each_kind_of_candidate_gets_a_kernel_that_tells_them_apart(cli, good, bad, kernel):
    rows = (f"{n}\t0\t{bad.format(n)}\n{n}\t1\t{good.format(n)}\n" for n in range(8))
    Path("rivals.tsv").write_text("id\tquality\tcandidate\n" + "".join(rows))
    outcome = cli("trace", "rivals.tsv", "--group", "id", "--json")
    found = json.loads(outcome.out)
    assert f"({kernel}(" in found["kernel"] and "the usual one" in outcome.err
    assert (found["test_groups"], found["first_quality"], found["chosen_quality"]) == (2, 0, 1)


def test_qid_reranks_unless_classes_are_asked_for(cli):
    Path("ranked.dat").write_text(RANKED)
    assert json.loads(cli("trace", "ranked.dat", "--json").out)["chosen_quality"] == 1
    for option in ("--group", "none"), ("--positive", "1"):
        assert json.loads(cli("trace", "ranked.dat", "--json", *option).out)["positive"] == "1"


@pytest.mark.slow
def test_the_svm_still_classifies_a_file_with_qid(cli):
    Path("ranked.dat").write_text(RANKED)
    assert "support vectors" in cli("trace", "ranked.dat", "--learner", "svm").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("trace parses --learner svm", "the SVM does not rerank"),
        ("trace parses --positive 1", "no classes"),
        ("trace parses --cast Ada", "--cast has no effect"),
        ("trace parses --exclude Ada", "take those groups out"),
        ("trace parses --tokens words", "--tokens has no effect"),
        ("trace trees --prior 1", "--prior is for reranking"),
        ("contrast parses --epochs 1 --epochs 2", "two classifiers"),
    ],
)
def test_options_that_make_no_sense_are_refused(cli, arguments, cause):
    outcome = cli(*arguments.split())
    assert outcome.status == 2 and cause in outcome.err


def test_acts_that_an_audition_lacks_are_left_out_with_a_word(cli):
    outcome = cli("script", "parses", "--minutes", "1", "--acts", "cost,finale")
    assert "the act `cost` is left out" in outcome.err
    assert "first_count" in outcome.out and "round_first" not in outcome.out
    outcome = cli("script", "parses", "--acts", "cost")
    assert outcome.status == 2 and "it has crowd, learning" in outcome.err


@pytest.mark.slow
def test_the_film_comes_with_its_page_and_slides_and_without_a_classifiers_handouts(cli):
    quick = "--minutes 1 --acts finale --voice none --music none --quality draft --jobs 1"
    exports = "--export slides --export worksheet --export spreadsheet"
    outcome = cli("render", "parses", *quick.split(), *exports.split())
    assert outcome.status == 0
    assert "the worksheet is left out" in outcome.out and "the spreadsheet is left" in outcome.out
    kinds = {path.suffix for path in Path("out").iterdir()}
    assert {".mp4", ".html", ".pptx"} <= kinds and not kinds & {".pdf", ".xlsx"}
    assert "20 training auditions" in Path("out/index.html").read_text("utf-8")
