// The worksheet, and with `sheet=answers` its key. Strings from `data` are shown, never evaluated.
#let data = json(bytes(sys.inputs.data))
#let key = sys.inputs.sheet == "answers"
#let ink = data.inks.pairs().map(((name, colour)) => (name, rgb(colour))).to-dict()
#let tint = rgb("#f1f1f8")
#let hair = 0.5pt + ink.faint
#let kind = if key { "Answer key" } else { "Worksheet" }

#set document(title: kind + ": " + data.title)
#set text(font: "Inter", size: 10.5pt, fill: ink.text, number-width: "proportional")
#set text(features: (calt: 0)) // or Inter draws -> as an arrow
// Inter's own height, so that a taller script does not push the last question off its page.
#set text(top-edge: 0.73em, bottom-edge: 0em)
#set par(leading: 0.62em, spacing: 1em)
#set page(paper: "a4", margin: (x: 20mm, top: 18mm, bottom: 20mm), footer: context {
  set text(8pt, ink.muted)
  [IntelliDance · #kind #h(1fr) #counter(page).display()]
})
#set table(stroke: hair, align: center + horizon, inset: (x: 6pt, y: 6.5pt))
#show table: set text(number-width: "tabular")
#show math.equation: set text(size: 1.12em)
#set heading(numbering: "1")
#show heading: it => block(above: 1.5em, below: 0.9em, sticky: true, text(13pt, weight: 700)[
  #text(ink.positive, counter(heading).display()) #h(0.5em) #it.body
])

#let solution(body) = text(ink.right, weight: 600, body)
#let answer(body) = if key { solution(body) }
#let blank(body, width: 18mm) = box(
  width: if key { auto } else { width },
  stroke: (bottom: hair), outset: (bottom: 3pt), inset: (x: 4pt), if key { solution(body) } else { hide[0] },
)
#let written(body) = block(width: 100%, height: if key { auto } else { 9mm }, stroke: (
  bottom: if key { none } else { hair },
), above: 0.7em, answer(body))
#let rule(body) = block(
  width: 100%, fill: tint, inset: 10pt, radius: 4pt, breakable: false, body,
)
// In smaller type if need be, so that each part of the sheet keeps to its page.
#let within(height, body) = layout(room => {
  let sized = (1, 0.9, 0.8, 0.7, 0.6).map(share => text(share * text.size, body))
  let first = sized.position(each => measure(each, width: room.width).height <= height)
  sized.at(if first == none { -1 } else { first })
})
#let asked = counter("question")
#let question(body) = block(above: 1.7em, breakable: false, grid(
  columns: (7mm, 1fr), asked.step() + text(weight: 700, context asked.display("a.")), body,
))
#let head(body) = table.cell(fill: tint, text(9pt, weight: 600, body))
#let mark(label) = box(width: 0.9em, height: 0.72em, place(center + horizon, if label > 0 {
  circle(radius: 0.36em, fill: ink.positive)
} else {
  rotate(45deg, square(size: 0.6em, fill: ink.negative))
}))
#let class(label) = box[#mark(label) #box(data.classes.at(if label > 0 { 0 } else { 1 }))]

// ---- Cards ----

#let lit(body) = highlight(fill: ink.glow.lighten(45%), top-edge: 0.95em, bottom-edge: -0.25em, body)
#let faces = (
  text: face => {
    set text(dir: if face.leftwards { rtl } else { ltr })
    // A strand or an address may break anywhere.
    show regex("[!-~]{16,}"): it => it.text.clusters().join(sym.zws)
    let parts = face.parts.enumerate().map(((n, part)) => if calc.odd(n) { lit(part) } else { part })
    block(width: 100%, align(start, parts.join()))
  },
  row: face => {
    let cells = face.cells.map(((name, value, is-lit)) => box[
      #box(text(0.88em, ink.muted, name)) #box(if is-lit { lit(value) } else { value })
    ])
    if face.more > 0 { cells.push(box(text(ink.muted)[\+ #face.more more])) }
    cells.join(h(0.9em, weak: true) + sym.zws)
  },
  tree: face => layout(room => {
    let unit = room.width / face.size.at(0)
    let at(point) = point.map(pixels => pixels * unit)
    block(width: 100%, height: face.size.at(1) * unit, {
      for (from, to) in face.edges {
        place(line(start: at(from), end: at(to), stroke: 0.6pt + ink.faint))
      }
      for (label, middle, size, colour) in face.labels {
        let (x, y) = at(middle)
        place(dx: x - 40mm, dy: y - 3mm, box(width: 80mm, height: 6mm, align(
          center + horizon, text(size * unit, ink.at(colour), label),
        )))
      }
    })
  }),
)
#let card(title, face) = [
  #block(below: 0.9em, text(8.5pt, weight: 600, title))
  #if face.kind == "tree" { (faces.tree)(face) } else { within(21mm, faces.at(face.kind)(face)) }
]
// Cards side by side, as tall as each other.
#let spread(across, ..cells) = block(above: 1.2em, below: 1.2em, grid(
  columns: (1fr,) * across, gutter: 2.5mm, inset: 2.5mm, stroke: hair, ..cells,
))

#grid(
  columns: (1fr, auto), align: bottom, column-gutter: 8mm,
  [
    #text(9pt, if key { ink.right } else { ink.muted }, weight: 600, tracking: 1pt, upper(kind))
    #block(above: 0.8em, text(19pt, weight: 700, within(11mm, data.title)))
  ],
  if not key { text(ink.muted)[Name #blank(none, width: 42mm)] },
)
#line(length: 100%, stroke: 1pt + ink.text)

// ---- A kernel ----

#let k = data.kernel
#let sides = ($a$, $b$)
#let both(note: _ => none) = spread(2, ..(0, 1).map(side => card(
  [#text(12pt, sides.at(side)) #h(0.5em) #text(ink.muted, weight: 400, note(side))], k.cards.at(side),
)))

#let cells(instruction) = {
  let (down, across) = k.edges
  question[
    #instruction
    #table(
      columns: (auto, ..across.map(_ => 1fr)), rows: (auto, 7.5mm),
      head[$a$ down, $b$ across], ..across.map(head),
      ..down.zip(k.grid).map(((name, row)) => (head(name), ..row.map(value => answer(
        if value == "0" { text(ink.faint, value) } else { value },
      )))).flatten(),
    )
    #if key and k.built != none {
      let (row, column, sums) = k.built
      text(9pt, solution[
        For example, row #(row + 1), column #(column + 1): #sums = #k.grid.at(row).at(column).
      ])
    }
  ]
  question[The kernel is the sum of the whole table. #h(1fr) $K(a, b) =$ #blank(k.value)]
}

#let trees() = {
  [A tree kernel counts the fragments that two trees share. Here are small branches of two of the
    examples. Their words are at the bottom, and the other nodes are numbered.]
  both(note: side => [from “#box(k.sources.at(side))”])
  rule[
    For each node of $a$ and each node of $b$, C counts the shared fragments whose top is there.
    A fragment can stop at each child, or go on into it. \
    *#k.rule*
  ]
  cells[Fill in C for every pair of nodes. Start with the nodes just above the words.]
}

#let sequences() = {
  [A string kernel counts the pieces that two sequences share. Here are two of the examples. Take
    only the stretch that is lit in each.]
  both()
  rule[
    A piece is a step or several, #if k.form == "ngram" [side by side] else [in order, with gaps
      allowed]. A cell counts the shared pieces that end at its row and its column, so it is 0
    unless those two steps agree. \
    *#k.rule*
  ]
  cells[Fill in the table, row by row.]
  if k.decay != none {
    question[
      With a decay $lambda =$ #k.decay.decay, a piece weighs $lambda$ for every step that it spans in
      $a$, gaps included, times the same for $b$. What does “#box(k.decay.piece)” weigh, at its tightest?
      #written[It spans #k.decay.a and #k.decay.b steps: #k.decay.power = #k.decay.weight.]
    ]
  }
}

#let rows() = {
  let unit(power) = if power != 0 [, in units of $10^#power$]
  let term(indices) = {
    let product(x) = indices.dedup().map(i => {
      if indices == (i, i) { $#x _#(i + 1)^2$ } else { $#x _#(i + 1)$ }
    }).join()
    let twice = if indices.dedup() == indices { $2$ }
    if indices == () { $1$ } else { $#twice #product($a$) dot #product($b$)$ }
  }
  [A polynomial kernel compares two rows by the products of their features. Here are two of the
    examples.]
  both()
  [Take only what is lit. These are its values on the learner's own scale, rounded to whole numbers.]
  table(
    columns: (12mm, ..k.features.map(_ => 1fr)),
    head[], ..k.features.zip(k.powers).enumerate().map(((i, (name, power))) => {
      head[#(i + 1). #box(name)#unit(power)]
    }),
    ..sides.zip(k.values).flatten(),
  )
  rule[
    The dot product $a dot b$ multiplies the two values of each feature, and adds the products.
    The kernel adds 1 to that, and squares it: $K(a, b) = (a dot b + 1)^2$.
  ]
  question[
    The long way. Multiplied out, the square has one term for each implicit feature. Work out
    each term, and add them up.
    #table(
      columns: (..k.terms.map(_ => 1fr), 1fr), rows: (auto, 10mm),
      ..k.terms.map(((indices, _)) => head(term(indices))), head[Sum],
      ..k.terms.map(((_, product)) => answer(product)), answer(k.value),
    )
  ]
  question[
    The short way: one dot product, and one power. #h(1fr) $K(a, b) =$ #blank(k.short, width: 45mm)
  ]
}

= A kernel by hand

#if k.form == "tree" { trees() } else if k.form == "row" { rows() } else { sequences() }

#if k.selves != none {
  question[
    A large example shares much with everyone. To be fair, we divide by what each shares with
    itself: $K(a, a) =$ #k.selves.at(0) and $K(b, b) =$ #k.selves.at(1). You may use a calculator.
    #align(right)[$display(K(a, b) / sqrt(K(a, a) thin K(b, b))) approx$ #blank(k.normalized)]
  ]
}
#question[
  Does a larger kernel value mean that two examples are more alike, or further apart?
  #written[More alike. A kernel is a similarity: it adds up what the two have in common.]
]

// ---- The perceptron ----

#let p = data.perceptron
#let count = p.marks.len()
#let letter(dancer) = if dancer < count { "ABCD".at(dancer) } else { "X" }
#let name(step) = letter(step.dancer)
#let working(step) = if step.sum == "" [nobody is marked] else { step.sum }

#pagebreak(weak: true)
= Be the machine

You learn from these #count dancers alone, so your marks may differ from the film's. The table has
the film's own kernel values, rounded, under #text(ink.muted, p.kernel).
#if p.exponent != 0 [All are divided by $10^(#p.exponent)$, which changes no guess.]

#text(8.5pt, spread(
  3,
  ..p.dancers.enumerate().map(((index, dancer)) => card(
    [#text(10pt, letter(index)) #h(0.6em) #if index < count { class(dancer.label) } else [Newcomer]],
    dancer.card,
  )),
  grid.cell(colspan: 3 - calc.rem(p.dancers.len(), 3), inset: 0pt, stroke: none, table(
    columns: (auto, ..(1fr,) * count), inset: (x: 2pt, y: 4.5pt),
    head[#h(3pt) $K$ #h(3pt)], ..range(count).map(letter).map(head),
    ..p.table.enumerate().map(((index, row)) => (head(letter(index)), ..row)).flatten(),
  )),
))

#rule[
  To *score* a dancer, take their kernel value with each marked dancer, once for every mark. Add it
  for a round mark #mark(1) and subtract it for a diamond #mark(-1). *Guess* #class(1) if the score
  is above 0, and #class(-1) if not. If the guess is wrong#if p.ties == "mistake" [, or the score is
    exactly 0], *mark* the dancer with their true class.
]

#question[
  Nobody is marked at first. Take the dancers in turn.
  #table(
    columns: (auto, auto, 1fr, 19mm, 15mm, 22mm), rows: (auto, 7.5mm),
    ..([Pass], [Dancer], [Sum over the marked], [Score], [Guess], [New mark]).map(head),
    ..p.steps.map(step => (
      str(step.pass), name(step), answer(working(step)), answer(step.score),
      answer(mark(step.guess)),
      answer(if step.mistake { mark(p.dancers.at(step.dancer).label) } else [none]),
    )).flatten(),
  )
]
#question[
  How many marks does each dancer wear now?
  #block(above: 1.2em, p.marks.enumerate().map(((dancer, marks)) => {
    box[#letter(dancer): #blank(str(marks), width: 12mm)]
  }).join(h(1fr)))
]
#if p.test != none {
  question[
    #name(p.test) is new. Work out the score, and guess the class.
    #written[
      #working(p.test), so the score is #p.test.score and the guess is #class(p.test.guess).
      The true class is #class(p.dancers.last().label).
    ]
  ]
}
#question[
  Which dancers must the machine remember in order to guess about newcomers, and why?
  #written[
    Only those who wear a mark. An unmarked dancer is in no sum, so forgetting them changes no score.
  ]
]
