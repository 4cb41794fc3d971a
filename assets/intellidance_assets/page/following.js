// Beside the film: who is marked and the sum so far. Nothing shows before the film has shown it.

function showMarks(counts, scored) {
  const dancers = $$("#company li");
  for (const dancer of dancers) {
    const { example } = dancer.dataset;
    const { name, label } = lesson.dancers[example];
    const count = counts[example] ?? 0;
    dancer.classList.toggle("marked", count > 0);
    dancer.classList.toggle("scored", Number(example) === scored);
    $("b", dancer).textContent = count > 1 ? ` ×${count}` : "";
    const marks = `${count} ${lesson.classes[label]} ${count > 1 ? "marks" : "mark"}`;
    $(".unseen", dancer).textContent = `${name}: ${count ? marks : "no mark"}`;
  }
  $("#marked-count").textContent = `${$$("#company .marked").length} of these ${dancers.length}`;
}

function termRow({ example, text, caption }) {
  const dancer = lesson.dancers[example];
  const name = html(
    "span",
    {},
    dancer && badge(dancer.label),
    html("bdi", {}, dancer?.name ?? caption),
  );
  return html("li", {}, name, html("b", { class: dancer ? ink(dancer.label) : "" }, text));
}

function showSum({ example, terms, total, guess, truth, wrong }) {
  const name = lesson.dancers[example]?.name;
  const row = (title, ...value) => html("p", {}, html("span", {}, title), html("b", {}, ...value));
  $("#sum-title").textContent = name ? `The sum for ${name}` : "The sum";
  $("#terms").replaceChildren(...terms.map(termRow));
  const outcome = html("span", { class: wrong ? "wrong" : "right" }, wrong ? "mistake" : "right");
  const rows = [
    (name || terms.length > 0) && row(total?.includes(":") ? "Votes" : "Total", total ?? "?"),
    name && row("Guess", guess ? className(guess) : "?"),
    name && row("Truth", ...(truth ? [outcome, className(truth)] : ["?"])),
  ].filter(Boolean);
  const idle = html("p", { class: "idle" }, "When a dancer is scored, the terms add up here.");
  $("#verdict").replaceChildren(...(rows.length ? rows : [idle]));
}

let asking = null; // the beat whose question is open; it may show all its terms
let followed;
watchers.push((time) => {
  const beat = lesson.beats[beatAt(time)];
  const question = beat.question ?? {};
  const state = {
    counts: (beat.marks.findLast(([at]) => at <= time) ?? beat.marks[0])[1],
    example: beat.example,
    terms: beat.terms.filter(({ at }) => at <= time || asking === beat),
    total: beat.total_at !== null && beat.total_at <= time ? beat.total : null,
    guess: question.at <= time && question.guess,
    truth: question.told <= time && question.truth,
    wrong: question.wrong,
  };
  if (followed === JSON.stringify(state)) return;
  followed = JSON.stringify(state);
  showMarks(state.counts, state.example);
  showSum(state);
});
