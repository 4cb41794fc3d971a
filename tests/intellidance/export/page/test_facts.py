"""What the page holds, checked against the trace without a browser."""

from html.parser import HTMLParser

import pytest

from intellidance.explain.numbers import parsed
from intellidance.timeline.events import Scoring
from perceptron_core.trace.events import Predict

SMALL = ["dances", "strings", "voted", "svm", "ties"]


def questions(page):
    turns = (event for event in page.timeline.events() if isinstance(event, Scoring))
    return list(zip((b for b in page.lesson["beats"] if b["question"]), turns, strict=True))


@pytest.mark.parametrize("name", ["dances", "voted", "ties"])
def test_each_question_has_the_traces_answer_and_comes_before_it_is_given(made, name):
    page = made(name)
    assert questions(page)
    for shown, turn in questions(page):
        question, step, example = shown["question"], turn.step, shown["example"]
        verdict = page.trace.all(Predict)[step - 1] if step else page.trace.scores[example]
        assert (verdict.example, verdict.guess) == (example, question["guess"])
        assert question["truth"] == page.trace.examples[example].label
        wrong = step in page.trace.marks if step else verdict.guess != question["truth"]
        assert question["wrong"] == wrong
        assert shown["start"] < question["ask"] <= shown["total_at"] <= question["at"]
        assert question["at"] < question["told"] < shown["end"]


@pytest.mark.parametrize("name", ["dances", "ties"])
def test_marks_are_the_traces_before_and_after_each_step(made, name):
    page = made(name)

    def marks_until(step):
        marks = (mark for mark in page.trace.marks.values() if mark.step <= step)
        return {str(m.example): m.count for m in marks if m.example in page.timeline.cast}

    for shown, turn in questions(page):
        if step := turn.step:
            told, own = shown["question"]["told"], str(turn.example)
            before = [counts for at, counts in shown["marks"] if at <= told][-1]
            assert before.get(own, 0) == marks_until(step - 1).get(own, 0)
            assert shown["marks"][-1][1].get(own, 0) == marks_until(step).get(own, 0)


@pytest.mark.parametrize("name", SMALL)
def test_every_staged_pair_adds_up_to_its_kernel_value(made, name):
    page = made(name)
    size = len(page.timeline.cast)
    assert len(page.lesson["pairs"]) == size * (size + 1) // 2
    for key, pair in page.lesson["pairs"].items():
        explanation = page.trace.explain(*map(int, key.split(",")))
        assert float(parsed(pair["value"])) == pytest.approx(explanation.value, abs=0.0051)
        if pair["parts"]:
            amounts = [part["weight"] for part in pair["parts"]] + pair.get("rest", [])[1:]
            assert sum(map(parsed, amounts)) == parsed(pair["total"])


@pytest.mark.parametrize(("name", "field"), [("dances", "labels"), ("strings", "tokens")])
def test_a_part_lights_the_same_things_in_both_examples(made, name, field):
    lesson = made(name).lesson
    for key, pair in lesson["pairs"].items():
        a, b = (lesson["examples"][example][field] for example in key.split(","))
        for part in pair["parts"]:
            in_a, in_b = part["lit"]
            assert in_a
            assert [a[at] for at in in_a] == [b[at] for at in in_b]


def test_users_text_makes_no_elements(made, markup):
    class Tags(HTMLParser):
        def __init__(self):
            super().__init__()
            self.opened, self.text = [], ""

        def handle_starttag(self, tag, attributes):
            self.opened.append(tag)

        def handle_data(self, data):
            self.text += data

    tags = Tags()
    tags.feed(made("markup").path.read_text("utf-8"))
    assert tags.opened.count("script") == 2
    assert not {"img", "inter"} & set(tags.opened)
    assert markup in tags.text
