// The film: its captions, chapters and transcript, and the moments at which it waits.

const film = $("video");
const theatre = $("#theatre");
const presenting = () => theatre.classList.contains("presenting");
const watchers = []; // each is told the time whenever it changes
const holds = []; // each gives the moments at which the film should wait: [{ at, reached }]
let since = 0; // holds up to this moment are behind us

function play(at) {
  if (at !== undefined) film.currentTime = since = at;
  film.play().catch(() => {}); // interrupted by a pause; a missing film is reported below
}

function tick() {
  const time = film.currentTime;
  const passed = holds.flatMap((moments) => moments()).filter(({ at }) => since < at && at <= time);
  const first = Math.min(...passed.map(({ at }) => at));
  const due = film.seeking || film.paused ? [] : passed.filter(({ at }) => at === first);
  since = due.length ? first + 0.001 : time;
  if (due.length) {
    film.pause();
    film.currentTime = since;
  }
  for (const { reached } of due) reached?.();
  for (const watch of watchers) watch(since);
}

let frame;
function keepTicking() {
  cancelAnimationFrame(frame);
  tick();
  if (!film.paused) frame = requestAnimationFrame(keepTicking);
}
for (const event of ["play", "pause", "seeking", "timeupdate"])
  film.addEventListener(event, keepTicking);

const reportLoss = () => ($("#lost").hidden = !film.error);
film.addEventListener("error", reportLoss);
reportLoss();

// A page on disk may not load a caption file, so the cues are made here.
const captions = film.addTextTrack("captions", "Captions");
for (const [start, end, text] of lesson.captions) {
  captions.addCue(new VTTCue(start, end, text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")));
}
const showCaptions = (on) => (captions.mode = on ? "showing" : "hidden");
showCaptions(pressed($("#captions")));
toggles($("#captions"), showCaptions);
film.textTracks.onchange = () =>
  $("#captions").setAttribute("aria-pressed", captions.mode === "showing");

function markCurrent(elements, time) {
  const current = elements.findLast((element) => element.dataset.at <= time + 0.001);
  for (const element of elements) element.ariaCurrent = element === current ? "true" : null;
}

const chapters = $$("#chapters button");
const lines = $$("#transcript li");
for (const element of [...chapters, ...lines]) {
  element.addEventListener("click", () => {
    play(Number(element.dataset.at));
    film.scrollIntoView({ block: "nearest" });
  });
}
watchers.push((time) => {
  markCurrent(chapters, time);
  markCurrent(lines, time);
  for (const { dataset, style } of chapters) {
    style.setProperty(
      "--played",
      Math.min(Math.max((time - dataset.at) / (dataset.end - dataset.at), 0), 1),
    );
  }
});

// The transcript is one stop for the Tab key; the arrows move within it.
const lineButtons = lines.map((line) => $("button", line));
const restOn = (chosen) =>
  lineButtons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
restOn(lineButtons[0]);
$("#transcript").addEventListener("focusin", (event) => restOn(event.target));
$("#transcript").addEventListener("keydown", (event) => {
  const shown = lineButtons.filter((button) => button.offsetParent);
  const at = shown.indexOf(event.target);
  const next =
    shown[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: shown.length - 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

const beatAt = (time) =>
  Math.max(
    lesson.beats.findLastIndex(({ start }) => start <= time + 0.001),
    0,
  );
const ending = (beat) => beat.end - 0.05; // its last frames, before the next beat clears the stage
