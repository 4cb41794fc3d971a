import random
from itertools import pairwise

import pysubs2
import pytest
from markdown_it import MarkdownIt

from intellidance.export.captions import track_cues, write_captions
from intellidance.export.transcript import write_transcript
from intellidance.timeline.beats import Line, Spoken
from intellidance.timeline.captions import cut, of_film

MARKUP = "<b>bold</b> {\\an8} a --> b &amp; \\N *x* [y](z) `c` # $d$"


def said(text, start=0.0, seconds=4.0, speaker="machine"):
    return Spoken(Line("key", speaker, text), start, seconds)


@pytest.mark.parametrize("seed", range(60))
def test_captions_keep_every_word_within_the_limits(seed):
    chance = random.Random(seed)
    words = [
        "x" * chance.randint(1, 12) + chance.choice(["", "", "", ",", "."])
        for _ in range(chance.randint(1, 45))
    ]
    seconds = max(1, len(words) * chance.uniform(0.375, 1.2))
    captions = cut(said(" ".join(words), 3, seconds), "Machine")
    for start, end, lines in captions:
        assert 1 - 1e-9 <= end - start <= 7 + 1e-9
        assert len(lines) <= 2 and max(map(len, lines)) <= 42
        assert lines[0].startswith("Machine: ")
    assert [word for c in captions for word in " ".join(c.lines).split()[1:]] == words
    assert all(a.end <= b.start for a, b in pairwise(captions))
    assert captions[0].start == 3 and captions[-1].end <= 3 + seconds + 1e-9


def test_captions_break_at_sentences_and_lines_at_clauses():
    text = "When I am wrong, I pin a mark on the dancer. When I am right, the dancer simply leaves."
    assert [caption.lines for caption in cut(said(text, seconds=7), "Machine")] == [
        ("Machine: When I am wrong,", "I pin a mark on the dancer."),
        ("Machine: When I am right,", "the dancer simply leaves."),
    ]


def test_text_without_spaces_is_still_cut_to_fit():
    captions = cut(said("踊" * 150, seconds=12), "機械")
    assert max(len(line) for caption in captions for line in caption.lines) <= 42
    assert str(captions).count("踊") == 150


def test_an_empty_line_has_no_caption():
    assert cut(said(" \n\0"), "Machine") == []


def test_a_short_caption_gives_way_to_the_next(beat, film):
    timeline = film(beat(2), beat(4, said("No.", 0, 0.4), said("Yes.", 0.5, 1, "user")))
    assert of_film(timeline) == [(2, 2.5, ("Machine: No.",)), (2.5, 3.5, ("User: Yes.",))]


@pytest.mark.parametrize("suffix", ["vtt", "srt"])
def test_a_subtitle_library_reads_the_files(beat, film, tmp_path, suffix):
    write_captions(film(beat(3660), beat(6, said("A plié.", 1.25, 2))), tmp_path)
    [event] = pysubs2.load(tmp_path / f"lecture.{suffix}")
    assert (event.start, event.end, event.plaintext) == (3661250, 3663250, "Machine: A plié.")


def test_markup_in_captions_stays_text(beat, film, tmp_path):
    timeline = film(beat(6, said(MARKUP + "\n\n2\n")))
    vtt, srt = (path.read_text("utf-8") for path in write_captions(timeline, tmp_path))
    assert vtt.count("-->") == srt.count("-->") == 1
    assert "&lt;b&gt;bold" in vtt and "&amp;amp;" in vtt
    [event] = pysubs2.SSAFile.from_string(srt)
    assert all(piece in event.plaintext for piece in ("b>bold", "an8", "N *x*"))
    [(_, _, sample)] = track_cues(timeline)
    assert int.from_bytes(sample[:2], "big") == len(sample) - 2
    assert b"<b>bold</b> {\\an8}" in sample


def test_the_transcript_has_chapters_times_speakers_and_action(beat, film, tmp_path):
    beats = beat(62), beat(4, said("Hello.", 1, 2, "user"), act="finale", action="A bow.")
    text = write_transcript(film(*beats), tmp_path / "t.md").read_text("utf-8")
    assert text.endswith("## Finale (1:02)\n\n`1:02` *A bow.*\n\n`1:03` **User:** Hello.\n")


def test_markup_in_the_transcript_stays_text(beat, film, tmp_path):
    timeline = film(beat(4, said(MARKUP), action=MARKUP), title=MARKUP)
    tokens = MarkdownIt().parse(write_transcript(timeline, tmp_path / "t.md").read_text("utf-8"))
    texts = [child.content.strip() for token in tokens for child in token.children or ()]
    assert texts.count(MARKUP) == 3
