// Presenter mode: the film fills the screen, and waits at the end of each beat.

const unblank = () => theatre.classList.remove("blank");

async function present(on) {
  if (on === presenting()) return;
  theatre.classList.toggle("presenting", on);
  unblank();
  film.controls = !on;
  film.pause();
  for (const other of $$("header, footer, main > :not(#theatre)")) other.inert = on;
  // Where full screen is refused, the film still fills the window.
  if (on) theatre.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) await document.exitFullscreen();
  (on ? theatre : $("#present")).focus();
}

function stepForward() {
  const index = beatAt(film.currentTime);
  const following = lesson.beats[index + 1];
  const question = quizzing() && turns.find(({ ask }) => since < ask && ask < following?.start);
  if (film.paused && film.currentTime < ending(lesson.beats[index])) play();
  else if (question) play(question.ask - 0.1);
  else if (following) play(following.start);
}

function stepBack() {
  play(lesson.beats[Math.max(beatAt(film.currentTime) - 1, 0)].start);
}

function blank() {
  if (theatre.classList.toggle("blank")) film.pause();
}

const playOrPause = () => (film.paused ? stepForward() : film.pause());
const presenterKeys = {
  ArrowRight: stepForward,
  ArrowDown: stepForward,
  PageDown: stepForward,
  ArrowLeft: stepBack,
  ArrowUp: stepBack,
  PageUp: stepBack,
  " ": playOrPause,
  Home: () => play(0),
  r: () => play(lesson.beats[beatAt(film.currentTime)].start),
  b: blank,
  ".": blank,
  c: () => $("#captions").click(),
  q: () => $("#quiz-mode").click(),
  Escape: () => present(false),
};

document.addEventListener("keydown", (event) => {
  const act = presenterKeys[event.key.length > 1 ? event.key : event.key.toLowerCase()];
  // A click leaves the focus on an arrow, which Space must not press again.
  const pressesButton = event.key === " " && event.target.closest("#quiz button");
  if (!presenting() || !act || pressesButton || event.ctrlKey || event.metaKey || event.altKey)
    return;
  event.preventDefault();
  if (event.key === " ") theatre.focus();
  act();
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
film.addEventListener("play", () => film.paused || unblank());
theatre.addEventListener("click", ({ target }) => target === theatre && unblank());
film.addEventListener("click", () => presenting() && playOrPause());
$("#present").addEventListener("click", () => present(true));
$("#leave").addEventListener("click", () => present(false));
$("#next").addEventListener("click", stepForward);
$("#back").addEventListener("click", stepBack);

holds.push(() => (presenting() ? lesson.beats : []).map((beat) => ({ at: ending(beat) })));
watchers.push((time) => {
  const index = beatAt(time);
  const title = asking() ? `Question ${turns.indexOf(asking()) + 1}` : lesson.beats[index].idea;
  const place = `${index + 1} of ${lesson.beats.length} · ${title}${quizzing() ? " · quiz" : ""}`;
  if ($("#place").textContent !== place) $("#place").textContent = place;
});
tick();
