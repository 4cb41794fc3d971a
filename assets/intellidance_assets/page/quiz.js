// The quiz: the film waits before each guess, and the student makes it first.

const quiz = $("#quiz");
const quizzed = lesson.beats.filter((beat) => beat.question);
const results = new Map(); // for each beat answered, whether the first answer was the machine's
const quizzing = () => pressed($("#quiz-mode"));

function ask(beat) {
  asking = beat;
  if (document.fullscreenElement === film) document.exitFullscreen();
  if (film.webkitDisplayingFullscreen) film.webkitExitFullscreen();
  const place = `${quizzed.indexOf(beat) + 1} of ${quizzed.length}`;
  $("#question").replaceChildren(
    `What will the machine guess for ${lesson.dancers[beat.example].name}? `,
    html("small", {}, place),
  );
  const terms = beat.terms.map(({ text }) => text).join(" ");
  const unsummed = voted(beat) ? "Its hypotheses will vote." : "Nobody is marked yet.";
  $("#hint").textContent = terms ? `The terms of its sum: ${terms}` : unsummed;
  for (const button of $$(".answer")) button.ariaPressed = button.ariaDisabled = null;
  $("#onward").textContent = "Skip";
  quiz.hidden = false;
  quiz.focus({ preventScroll: true });
  quiz.scrollIntoView({ block: "nearest" });
}

const voted = (beat) => beat.total.includes(":");

function answer(button) {
  if (!asking || button.ariaDisabled) return;
  const { guess } = asking.question;
  const agreed = Number(button.dataset.label) === guess;
  if (!results.has(asking)) results.set(asking, agreed);
  const side = guess > 0 ? "above zero" : "not above zero";
  const reason = voted(asking)
    ? `The votes are ${asking.total}`
    : `The total is ${asking.total}, ${side}`;
  const right = [...results.values()].filter(Boolean).length;
  $("#hint").replaceChildren(
    html("b", { class: agreed ? "right" : "wrong" }, agreed ? "Yes. " : "No. "),
    `${reason}, so it guesses `,
    html("bdi", {}, lesson.classes[guess]),
    `. You have ${right} of ${results.size} right.`,
  );
  for (const each of $$(".answer")) each.ariaDisabled = "true";
  button.ariaPressed = "true";
  $("#onward").textContent = "See the truth";
  $("#onward").focus();
}

function closeQuestion() {
  if (quiz.contains(document.activeElement))
    (presenting() ? theatre : film).focus({ preventScroll: true });
  asking = null;
  quiz.hidden = true;
}

// The transcript would give the next guess away.
function withhold(time) {
  const next = quizzing() && quizzed.find((beat) => time < beat.question.told);
  const limit = next ? Math.max(next.question.ask, time) : Infinity;
  for (const line of lines) line.hidden = line.dataset.until > limit;
  for (const chapter of $$("#transcript .chapter"))
    chapter.hidden = !$("li:not([hidden])", chapter);
  $("#withheld").hidden = !next;
}

holds.push(() =>
  (quizzing() ? quizzed : []).map((beat) => ({ at: beat.question.ask, reached: () => ask(beat) })),
);
watchers.unshift((time) => {
  if (asking && (!film.paused || !quizzing() || Math.abs(time - asking.question.ask) > 0.05))
    closeQuestion();
  withhold(time);
});

$("#quiz-mode").hidden = !quizzed.length;
toggles($("#quiz-mode"), (on) => {
  if (on && !presenting()) play();
  tick();
});
$("#onward").addEventListener("click", () => play());
for (const button of $$(".answer")) button.addEventListener("click", () => answer(button));
document.addEventListener("keydown", (event) => {
  const button = $$(".answer").find((each) => each.ariaKeyShortcuts === event.key);
  if (button && !(event.ctrlKey || event.metaKey || event.altKey)) answer(button);
});
