"""The film on its page, in a browser: following it, the quiz, and presenting."""

import shutil

import pytest

pytestmark = pytest.mark.slow

UNTOLD = ["?", "?", "?"]


def seek(page, time):
    page.js(
        """new Promise((done) => {
            film.addEventListener("seeked", done, { once: true });
            film.currentTime = a;
        })""",
        time,
    )


def now(page):
    return page.js("film.currentTime")


def until_paused(page):
    page.js("film.playbackRate = 8")
    page.until("film.paused && !film.seeking")


def reach(page, turn):
    """Play into a question."""
    page.js("film.pause()")
    seek(page, turn["ask"] - 0.4)
    page.js("void film.play().catch(() => {})")
    page.until("$('#quiz').dataset.state === 'open' && !film.seeking")


def seen(page):
    """All the words within the window."""
    return page.js(
        """$$("body *").filter((each) => {
            const { top, bottom } = each.getBoundingClientRect();
            const visible = each.checkVisibility({ visibilityProperty: true });
            return visible && bottom > 0 && top < innerHeight;
        }).flatMap((each) => [...each.childNodes].map((node) => node.nodeValue ?? "")).join(" ")"""
    )


def test_chapters_and_transcript_lines_play_the_film_from_their_place(visit):
    page = visit("dances")
    for selector in "#chapters button:nth-child(3)", "#transcript li:nth-child(3)":
        page.click(selector)
        start = float(page.js("$(a).dataset.at", selector))
        page.until("film.currentTime > a", start)
        page.js("film.pause()")
        seek(page, start)
        assert page.js("$(a).ariaCurrent", selector) == "true"


def test_captions_show_from_disk_and_can_be_turned_off(visit, made):
    page, (start, end, text) = visit("dances"), made("dances").lesson["captions"][3]
    seek(page, (start + end) / 2)
    page.js("void ((film.playbackRate = 0.0625), film.play())")
    page.until("film.textTracks[0].activeCues[0]?.text === a", text)
    assert page.js("film.textTracks[0].mode") == "showing"
    page.click("#captions")
    assert page.js("film.textTracks[0].mode") == "hidden"


def test_the_sum_grows_with_the_film_and_names_each_term(visit, made):
    page, lesson = visit("dances"), made("dances").lesson
    turn = next(t for t in lesson["turns"] if t["terms"] and t["told"]["mistake"])
    for count, term in enumerate(turn["terms"]):
        seek(page, term["at"] - 0.1)
        assert len(page.texts("#terms li")) == count
    seek(page, turn["ask"])
    assert page.texts("#verdict b") == UNTOLD
    assert page.texts("#terms b") == [term["text"] for term in turn["terms"]]
    briefs = [lesson["examples"][str(term["example"])]["brief"] for term in turn["terms"]]
    assert page.texts("#terms .brief") == briefs
    marked = len(page.texts("#marked [data-example]"))
    guess, truth = (lesson["classes"][str(turn[key]["label"])] for key in ("guess", "told"))
    seek(page, turn["guess"]["at"] + 0.01)
    assert page.texts("#verdict b") == [turn["total"]["text"], guess, "?"]
    seek(page, turn["end"] - 0.05)
    assert page.texts("#verdict b")[-1] == f"mistake{truth}"
    assert len(page.texts("#marked [data-example]")) == marked + 1
    seek(page, 0)
    assert page.texts("#marked [data-example], #terms li") == []


def test_while_a_pair_is_taken_apart_there_is_no_score_but_a_way_to_the_pair(visit, made):
    page, made = visit("dances"), made("dances")
    starts = [start for start, beat in made.timeline.timed() if beat.act == "fragments"]
    for start in starts:
        seek(page, start + 1)
        assert "above zero" not in page.text("#now") and page.texts("#terms, #verdict") == []
    comparison = next(each for each in made.lesson["comparisons"] if each["start"] >= starts[0])
    page.click("#gram [data-pair]")
    seek(page, comparison["start"] + 0.1)
    page.click("#now [data-opens]")
    assert page.text(".value") == f"K = {made.run.pair(*comparison['ids']).value}"
    assert page.in_sight("#both figure")


@pytest.mark.parametrize("name", ["dances", "voted"])
def test_nothing_on_screen_tells_the_answer_while_a_question_is_open(visit, made, name):
    page, turns = visit(name, height=2400), made(name).lesson["turns"]
    page.click("#quiz-mode")
    for turn in turns:
        reach(page, turn)
        assert now(page) == pytest.approx(turn["ask"], abs=0.01)
        assert page.texts("#verdict b") == UNTOLD
        shown = page.js("$$('#transcript li:not([hidden])').map((line) => +line.dataset.until)")
        assert max(shown) < turn["total"]["at"]
        assert "Who is like whom" not in seen(page)
        page.press("1")
        assert page.text("#hint").startswith("Yes" if turn["guess"]["label"] == 1 else "No")
        assert "Who is like whom" in seen(page)
        page.press("Enter")
        page.until("film.currentTime > a && $('.answer').hidden", turn["ask"] + 0.05)


def test_the_presenters_bar_keeps_the_outcome_to_itself(visit, made):
    page, lesson = visit("dances"), made("dances").lesson
    page.click("#present")
    page.press("q")
    for number, turn in enumerate(lesson["turns"], 1):
        reach(page, turn)
        assert page.text("#place").endswith(f"· Question {number} · quiz")
        assert page.in_sight("video, #quiz, #remote")


def test_the_quiz_ends_with_a_score_that_counts_what_was_skipped(visit, made):
    page, turns = visit("dances"), made("dances").lesson["turns"]
    assert len(turns) >= 4
    page.click("#quiz-mode")
    reach(page, turns[0])
    page.click("#onward")
    page.until("$('#tally .skipped')")
    for turn, agrees in (turns[1], True), (turns[1], False), (turns[-1], False):
        reach(page, turn)
        page.click(f'.answer[data-label="{turn["guess"]["label"] * (1 if agrees else -1)}"]')
        page.click("#onward")
    until_paused(page)
    assert (
        page.text("#question") == f"Your score: 1 of {len(turns)} right, {len(turns) - 2} skipped."
    )
    assert page.in_sight("#question")
    assert "".join(page.texts("#tally button")) == "–✓" + "–" * (len(turns) - 3) + "✗"
    page.click("#again")
    page.until("$('#quiz').dataset.state === 'open'")
    assert now(page) == pytest.approx(turns[0]["ask"], abs=0.01)
    assert page.texts("#tally button") == [str(n + 1) for n in range(len(turns))]


@pytest.mark.parametrize("size", [(844, 390), (568, 320), (360, 640)])
def test_on_a_phone_the_film_stays_in_sight_from_question_to_truth(visit, made, size):
    page = visit("dances", *size)
    page.click("#quiz-mode")
    page.js("scrollTo(0, 2000)")
    reach(page, made("dances").lesson["turns"][2])
    assert page.in_sight("video, .answer")
    page.click(".answer")
    page.click("#onward")
    page.until("!film.paused")
    assert page.in_sight("video")


def test_a_film_that_shows_no_example_has_no_quiz_and_no_map(visit):
    page = visit("nobody")
    assert page.js("$('#quiz-mode').hidden") and page.texts(".explorer") == []


def test_a_clicker_steps_beat_by_beat(visit, made):
    page, beats = visit("dances"), made("dances").lesson["beats"]
    page.click("#present")
    for key, index in (("PageDown", 0), ("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1)):
        page.press(key)
        until_paused(page)
        assert beats[index]["end"] - 0.1 < now(page) < beats[index]["end"]
        assert page.text("#place").startswith(f"{index + 1} of {len(beats)}")
    page.press("b")
    assert len(page.texts(".blank")) == 1
    page.press("Escape")
    page.until("$('#present:focus')")
    assert page.texts(".presenting, .blank, [inert]") == []


def test_stepping_on_does_not_leap_over_a_question(visit, made):
    page, turn = visit("dances"), made("dances").lesson["turns"][1]
    page.click("#present")
    page.press("q")
    seek(page, turn["start"] + 0.1)
    page.js("film.playbackRate = 0.25")
    page.press("ArrowRight")
    page.press("ArrowRight")
    page.until("film.paused && !film.seeking")
    assert now(page) == pytest.approx(turn["ask"], abs=0.01)


def test_space_pauses_after_a_click_on_an_arrow_and_never_plays_behind_a_blank(visit):
    page = visit("dances")
    page.js("film.playbackRate = 0.25")
    page.click("#present")
    page.click("#next")
    page.until("!film.paused")
    page.press("Space")
    assert page.js("film.paused") and page.text("#place").startswith("1 of")
    page.click("#next")
    page.press("b")
    assert page.js("[film.paused, !!$('.blank')]") == [True, True]
    page.press("Space")
    page.until("!film.paused && !$('.blank')")
    assert page.text("#place").startswith("1 of")


def test_a_missing_film_is_reported(visit, made, tmp_path):
    shutil.copy(made("strings").path, tmp_path)
    page = visit(tmp_path / "index.html")
    page.until("!$('#lost').hidden")
    assert "lecture.mp4" in page.text("#lost")
