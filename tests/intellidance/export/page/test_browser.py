"""The page in Chromium, opened from disk and used as students and lecturers use it."""

import shutil

import pytest

pytestmark = pytest.mark.slow


def seek(page, time):
    page.locator("video").evaluate(
        """(film, time) => new Promise((done) => {
            film.addEventListener("seeked", done, { once: true });
            film.currentTime = time;
        })""",
        time,
    )


def now(page):
    return page.locator("video").evaluate("film => film.currentTime")


def until_paused(page):
    page.locator("video").evaluate("film => film.playbackRate = 8")
    page.wait_for_function("document.querySelector('video').paused")


def asked(made, name):
    return [beat for beat in made(name).lesson["beats"] if beat["question"]]


def open_pair(page, a, b):
    page.click(f'[data-pair="{a},{b}"]')


def lit(page, selector):
    return [figure.locator(selector).all_text_contents() for figure in page.locator("figure").all()]


def test_chapters_and_transcript_lines_play_the_film_from_their_place(visit):
    page = visit("dances")
    for element in page.locator("#chapters button").nth(2), page.locator("#transcript li").nth(5):
        element.click()
        start = float(element.get_attribute("data-at"))
        page.wait_for_function(f"document.querySelector('video').currentTime > {start}")
        page.locator("video").evaluate("film => film.pause()")
        assert now(page) < start + 5
        seek(page, start)
        assert element.get_attribute("aria-current") == "true"


def test_captions_show_from_disk_and_can_be_turned_off(visit, made):
    page, (start, end, text) = visit("dances"), made("dances").lesson["captions"][3]
    seek(page, (start + end) / 2)
    track = "document.querySelector('video').textTracks[0]"
    page.wait_for_function(f"text => {track}.activeCues[0]?.text === text", arg=text)
    assert page.evaluate(f"{track}.mode") == "showing"
    page.get_by_role("button", name="Captions").click()
    assert page.evaluate(f"{track}.mode") == "hidden"


def test_the_panel_follows_the_playhead_and_gives_nothing_away(visit, made):
    page, beat = visit("dances"), asked(made, "dances")[1]
    question, verdict = beat["question"], page.locator("#verdict b")
    seek(page, question["ask"])
    assert verdict.all_text_contents() == ["?", "?", "?"]
    seek(page, question["at"] + 0.01)
    assert verdict.all_text_contents() == [beat["total"], "Ballet", "?"]
    assert page.locator("#terms b").all_text_contents() == [t["text"] for t in beat["terms"]]
    assert page.locator("#company .marked").count() == 1
    seek(page, beat["end"] - 0.05)
    assert verdict.last.text_content() == "mistakeModern"
    assert page.locator("#company .marked").count() == 2
    seek(page, 0)
    assert page.locator("#company .marked").count() == 0


@pytest.mark.parametrize("name", ["dances", "voted"])
def test_the_quiz_stops_before_every_guess_and_keeps_the_score(visit, made, name):
    page, beats = visit(name), asked(made, name)
    page.get_by_role("button", name="Quiz me").press("Enter")
    for index, beat in enumerate(beats):
        question = beat["question"]
        seek(page, max(question["ask"] - 1, 0))
        page.wait_for_selector("#quiz")
        assert now(page) == pytest.approx(question["ask"], abs=0.01)
        assert page.locator("#verdict b").all_text_contents() == ["?", "?", "?"]
        shown = page.locator("#transcript li:visible").last
        assert float(shown.get_attribute("data-until")) <= now(page)
        page.keyboard.press("1")
        agreed = sum(each["question"]["guess"] == 1 for each in beats[: index + 1])
        hint = page.inner_text("#hint")
        assert hint.startswith("Yes" if question["guess"] == 1 else "No")
        assert hint.endswith(f"You have {agreed} of {index + 1} right.")
        page.keyboard.press("Enter")
        page.wait_for_selector("#quiz", state="hidden")


def test_a_film_without_guesses_offers_no_quiz(visit):
    assert visit("svm").get_by_role("button", name="Quiz me").count() == 0


def test_a_clicker_steps_beat_by_beat(visit, made):
    page, beats = visit("dances"), made("dances").lesson["beats"]
    page.get_by_role("button", name="Present").press("Enter")
    for key, index in (("PageDown", 0), ("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1)):
        page.keyboard.press(key)
        until_paused(page)
        assert beats[index]["end"] - 0.1 < now(page) < beats[index]["end"]
        assert page.inner_text("#place").startswith(f"{index + 1} of {len(beats)}")
    page.keyboard.press("b")
    assert page.locator(".blank").count() == 1
    page.keyboard.press("Escape")
    assert page.locator(".presenting, .blank, [inert]").count() == 0
    page.wait_for_selector("#present:focus")


def test_the_heat_map_works_by_keyboard_and_lights_both_trees(visit):
    page = visit("dances")
    open_pair(page, 1, 0)
    leap = ["leap", "step", "glissade", "spring", "land", "fondu"]
    assert lit(page, ".node.lit") == [leap, leap]
    assert "stag" in page.locator("figure").first.text_content()
    page.get_by_role("radio", name="lunge").press("Space")
    assert lit(page, ".node.lit") == [["step", "lunge"]] * 2
    page.locator('[data-pair="1,0"]').press("ArrowRight")
    assert page.inner_text("#pair-title").startswith("Dancer 2 and Dancer 3")
    assert page.evaluate("document.activeElement.dataset.pair") == "1,2"


@pytest.mark.parametrize("name", ["dances", "strings", "svm"])
def test_every_cell_opens(visit, made, name):
    titles = visit(name).evaluate(
        """() => [...document.querySelectorAll("[data-pair]")].map((cell) => {
            cell.click();
            return [cell.textContent, document.querySelector(".value").textContent];
        })"""
    )
    assert len(titles) == len(made(name).timeline.cast) ** 2
    assert all(opened == f"K = {value}" for value, opened in titles)


def test_a_long_sequence_folds_around_its_part_and_shows_the_gap(visit):
    page = visit("long")
    open_pair(page, 0, 1)
    assert lit(page, ".token.lit") == [["red", "hen"]] * 2
    assert lit(page, ".token.gap") == [["fat"], []]
    assert page.locator(".token").count() < 200
    page.get_by_role("button", name="Unfold").click()
    assert page.locator(".token").count() == 1503 + 1502


def test_deep_and_wide_trees_fold_to_fit(visit):
    page = visit("deep")
    open_pair(page, 0, 1)
    assert lit(page, ".node.lit") == [["C", "D", "x", "E", "e"]] * 2
    assert page.locator(".edge.skip").count() == 1
    for drawing in page.locator(".drawing").all():
        assert drawing.evaluate("d => d.scrollWidth <= d.clientWidth && d.scrollHeight < 400")


def test_users_text_stays_text(visit, made, markup):
    page = visit("markup")
    open_pair(page, 0, 1)
    assert page.title() == page.inner_text("h1") == markup
    assert lit(page, ".token")[0] == ["a", "<i>", "b", *markup.split()]
    cues = "[...document.querySelector('video').textTracks[0].cues]"
    said = page.evaluate(f"{cues}.map((cue) => cue.getCueAsHTML().textContent)")
    assert said == [text for _, _, text in made("markup").lesson["captions"]]
    assert any("<b>yes" in text for text in said)


@pytest.mark.parametrize("name", ["dances", "svm", "markup", "long", "deep"])
def test_it_fits_a_small_phone(visit, name):
    assert visit(name, width=320).evaluate("document.documentElement.scrollWidth") == 320


def test_a_missing_film_is_reported(browser, made, tmp_path):
    page = browser.new_page()
    shutil.copy(made("strings").path, tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    assert "lecture.mp4" in page.wait_for_selector("#lost").inner_text()
