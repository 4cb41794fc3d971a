// The quiz: the film waits before each guess, and the student makes it first.

const quiz = $("#quiz");
const { turns } = lesson;
const results = new Map(); // for each turn: "right" or "wrong" by its first answer, or "skipped"
const quizzing = () => pressed($("#quiz-mode"));
const finish = turns.length && ending(lesson.beats[beatAt(turns.at(-1).end - 0.01)]);
let halt = null; // where the quiz has stopped the film: { at, turn, answer }, or its finish
const asking = () => halt?.turn;

function stopAt(at, turn) {
  halt = { at, turn };
  if (document.fullscreenElement === film) document.exitFullscreen();
  if (film.webkitDisplayingFullscreen) film.webkitExitFullscreen();
  showQuiz(at);
  quiz.focus({ preventScroll: true });
  bringIntoView();
}

// The film and the question together where both fit, and else the question.
function bringIntoView() {
  for (const each of [film, quiz]) each.scrollIntoView({ block: "nearest", behavior: "instant" });
}

function score() {
  const count = (result) => [...results.values()].filter((each) => each === result).length;
  const skipped = count("skipped") ? `, ${count("skipped")} skipped` : "";
  return `${count("right")} of ${results.size} right${skipped}`;
}

function question({ turn, answer }) {
  const title = "What will the machine guess?";
  if (!answer) {
    const terms = turn.terms.map(({ text }) => text).join(" ");
    const hint = terms ? `The terms of its sum: ${terms}` : "Its sum has no terms.";
    return { state: "open", title, hint: [hint], onward: "Skip" };
  }
  const agreed = answer === turn.guess.label;
  const hint = [
    html("b", { class: agreed ? "right" : "wrong" }, agreed ? "Yes. " : "No. "),
    `The total is ${turn.total.text}, and it guesses `,
    html("bdi", {}, lesson.classes[turn.guess.label]),
    `. You have ${score()}.`,
  ];
  return { state: "answered", title, hint, onward: "See the truth" };
}

function interval(time) {
  const next = turns.find(({ ask }) => time < ask);
  const hint = [results.size ? `You have ${score()}.` : "The film will wait for your answer."];
  if (next) {
    const title = `Question ${turns.indexOf(next) + 1} of ${turns.length} is coming.`;
    return { state: "waiting", title, hint, onward: next.start > time && "Go to it" };
  }
  if (time < finish) return { state: "waiting", title: "That was the last question.", hint };
  const title = `Your score: ${score()}.`;
  return { state: "over", title, hint: ["That was the last question."], onward: "Play on" };
}

let quizShown;
function showQuiz(time) {
  const { state, title, hint, onward } = asking() ? question(halt) : interval(time);
  const now = [state, title, onward, Boolean(halt), ...results.values()].join();
  if (now === quizShown) return;
  quizShown = now;
  quiz.dataset.state = state;
  quiz.classList.toggle("halted", Boolean(halt));
  document.body.classList.toggle("asking", state === "open");
  $("#question").textContent = title;
  $("#hint").replaceChildren(...hint);
  for (const button of $$(".answer")) {
    button.hidden = !asking();
    button.ariaDisabled = halt?.answer ? "true" : null;
    button.ariaPressed = halt?.answer === Number(button.dataset.label) ? "true" : null;
  }
  $("#again").hidden = state !== "over";
  $("#onward").hidden = !onward;
  $("#onward").textContent = onward || "";
  $$("#tally button").forEach((button, index) => {
    const result = results.get(turns[index]);
    button.className = result ?? "";
    button.textContent = { right: "✓", wrong: "✗", skipped: "–" }[result] ?? index + 1;
    button.ariaLabel = `Question ${index + 1}: ${result ?? "to come"}`;
    button.ariaCurrent = turns[index] === asking() ? "true" : null;
  });
}

function answer(button) {
  if (!asking() || halt.answer) return;
  halt.answer = Number(button.dataset.label);
  if ((results.get(halt.turn) ?? "skipped") === "skipped")
    results.set(halt.turn, halt.answer === halt.turn.guess.label ? "right" : "wrong");
  tick();
  $("#onward").focus({ preventScroll: true });
  bringIntoView();
}

function watchFrom(time) {
  play(time);
  (presenting() ? theatre : film).focus({ preventScroll: true });
  film.scrollIntoView({ block: "nearest", behavior: "instant" });
}

// The transcript would give the next guess away.
function withhold(time) {
  const next = quizzing() && turns.find(({ told }) => time < told.at);
  const limit = next ? Math.max(next.ask, time) : Infinity;
  for (const line of lines) line.hidden = line.dataset.until > limit;
  for (const chapter of $$("#transcript .chapter"))
    chapter.hidden = !$("li:not([hidden])", chapter);
  $("#withheld").hidden = !next;
}

holds.push(() =>
  quizzing()
    ? [...turns.map((turn) => [turn.ask, turn]), [finish]].map(([at, turn]) => ({
        at,
        reached: () => stopAt(at, turn),
      }))
    : [],
);
watchers.push((time) => {
  if (halt && (!film.paused || !quizzing() || Math.abs(time - halt.at) > 0.02)) {
    if (quiz.contains(document.activeElement)) theatre.focus({ preventScroll: true });
    halt = null;
  }
  for (const turn of quizzing() ? turns : [])
    if (!results.has(turn) && time >= turn.total.at) results.set(turn, "skipped");
  quiz.hidden = !quizzing();
  showQuiz(time);
  withhold(time);
});

$("#quiz-mode").hidden = !turns.length;
toggles($("#quiz-mode"), (on) => {
  tick();
  if (!on || presenting()) return;
  play();
  bringIntoView();
});
$("#onward").addEventListener("click", () => {
  const next = quiz.dataset.state === "waiting" && turns.find(({ ask }) => since < ask);
  watchFrom(next ? next.start : undefined);
});
$("#again").addEventListener("click", () => {
  results.clear();
  watchFrom(turns[0].start);
});
$$("#tally button").forEach((button, index) =>
  button.addEventListener("click", () => watchFrom(turns[index].start)),
);
for (const button of $$(".answer")) button.addEventListener("click", () => answer(button));
document.addEventListener("keydown", (event) => {
  const button = $$(".answer").find((each) => each.ariaKeyShortcuts === event.key);
  if (button && !(event.ctrlKey || event.metaKey || event.altKey)) answer(button);
});
