// Beside the film: the sum so far, and who is marked. Nothing shows before the film has shown it.

const during = (time) => (each) => each.start <= time && time < each.end;

function termRow({ example, text, caption }, newcomer) {
  const label = lesson.examples[example]?.label;
  const amount = html("b", {}, text);
  if (!label) return html("li", {}, html("p", {}, html("span", {}, caption), amount));
  amount.className = ink(text.startsWith("−") ? -1 : 1);
  const opens = { "data-opens": [example, newcomer], title: "Open this pair" };
  return html("li", {}, html("button", opens, badge(label), brief(example), amount));
}

function sumOf(turn, time) {
  const [total, guess, told] = [turn.total, turn.guess, turn.told].map((e) => e.at <= time && e);
  const terms = turn.terms.filter(({ at }) => at <= time);
  const row = (title, ...value) => html("p", {}, html("span", {}, title), html("b", {}, ...value));
  const outcome = html(
    "span",
    { class: told.mistake ? "wrong" : "right" },
    told.mistake ? "mistake" : "right",
  );
  return [
    html("h2", {}, "The newcomer’s sum"),
    html("div", { class: "face" }, inWords(turn.example)),
    html("ul", { id: "terms" }, ...terms.map((term) => termRow(term, turn.example))),
    html(
      "div",
      { id: "verdict" },
      row("Total", total ? total.text : "?"),
      row("Guess", guess ? className(guess.label) : "?"),
      row("Truth", ...(told ? [outcome, className(told.label)] : ["?"])),
    ),
    html("p", { class: "rule" }, "A total above zero means ", className(1), "."),
  ];
}

const comparisonOf = ({ ids }) => [
  html("h2", {}, "Side by side"),
  ...ids.map((example) => html("div", { class: "face" }, inWords(example))),
  html("button", { "data-opens": ids }, "Open this pair"),
];

const IDLE = [
  html("h2", {}, "The sum"),
  html("p", { class: "rule" }, "When the machine makes a guess, its terms add up here."),
];

function markedRow({ example, label, count }) {
  const marks = html("b", { class: ink(label) }, badge(label), count > 1 && `×${count}`);
  const spoken = `${count} ${count > 1 ? "marks" : "mark"}, ${lesson.classes[label]}`;
  marks.ariaHidden = true;
  return html(
    "li",
    { "data-example": example },
    portrait(example),
    brief(example),
    marks,
    html("span", { class: "unseen" }, spoken),
  );
}

// Each box is made again only when the film has passed one of its moments.
function follows(box, moments, contents) {
  let passed;
  watchers.push((time) => {
    const now = moments.filter((moment) => moment <= time).length;
    if (now !== passed) box.replaceChildren(...contents(time));
    passed = now;
  });
}

follows(
  $("#now"),
  [
    ...[...lesson.turns, ...lesson.comparisons].flatMap(({ start, end }) => [start, end]),
    ...lesson.turns.flatMap((t) => [...t.terms, t.total, t.guess, t.told].map(({ at }) => at)),
  ],
  (time) => {
    const turn = lesson.turns.find(during(time));
    const comparison = lesson.comparisons.find(during(time));
    return turn ? sumOf(turn, time) : comparison ? comparisonOf(comparison) : IDLE;
  },
);

follows(
  $("#marked"),
  lesson.marks.map(({ at }) => at),
  (time) => {
    const latest = new Map(lesson.marks.filter(({ at }) => at <= time).map((m) => [m.example, m]));
    const rows = [...latest.values()].filter(({ count }) => count).map(markedRow);
    return rows.length ? rows.reverse() : [html("li", { class: "rule" }, "Nobody, so far.")];
  },
);
