// The worksheet, and with `sheet=answers` its key. Strings from `data` are shown, never evaluated.
#let data = json(bytes(sys.inputs.data))
#let key = sys.inputs.sheet == "answers"
#let ink = data.inks.pairs().map(((name, colour)) => (name, rgb(colour))).to-dict()
#let tint = rgb("#f1f1f8")
#let hair = 0.5pt + ink.faint
#let kind = if key { "Answer key" } else { "Worksheet" }

#set document(title: kind + ": " + data.title)
#set text(font: "Inter", size: 10.5pt, fill: ink.text, number-width: "proportional")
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
#let asked = counter("question")
#let question(body) = block(above: 1.7em, breakable: false, grid(
  columns: (7mm, 1fr), asked.step() + text(weight: 700, context asked.display("a.")), body,
))
#let head(body) = table.cell(fill: tint, text(9pt, weight: 600, body))
#let token(name) = box(stroke: hair, radius: 3pt, inset: (x: 4pt), outset: (y: 3pt), name)
#let tokens(names) = (if data.right_to_left { names.rev() } else { names }).map(token).join(h(3pt))
#let mark(label) = box(width: 0.9em, height: 0.72em, place(center + horizon, if label > 0 {
  circle(radius: 0.36em, fill: ink.positive)
} else {
  rotate(45deg, square(size: 0.6em, fill: ink.negative))
}))
#let class(label) = box[#mark(label) #data.classes.at(if label > 0 { 0 } else { 1 })]

#grid(
  columns: (1fr, auto), align: bottom, column-gutter: 8mm,
  [
    #text(9pt, if key { ink.right } else { ink.muted }, weight: 600, tracking: 1pt, upper(kind))
    #block(above: 0.8em, text(19pt, weight: 700, data.title))
  ],
  if not key { text(ink.muted)[Name #blank(none, width: 42mm)] },
)
#line(length: 100%, stroke: 1pt + ink.text)

// ---- A kernel ----

#let k = data.kernel
#let whose(side) = [#($a$, $b$).at(side), from #k.names.at(side)]

#let drawn(nodes) = layout(size => {
  let at(node) = (node.x * size.width, 2.5mm + node.level * 11mm)
  let room = size.width / nodes.filter(node => node.number == none).len() - 1.5mm
  block(width: 100%, height: calc.max(..nodes.map(node => at(node).at(1))) + 3mm, {
    for node in nodes.slice(1) {
      let ((x, y), (px, py)) = (at(node), at(nodes.at(node.parent)))
      place(line(start: (x, y - 2.6mm), end: (px, py + 2.6mm), stroke: 0.7pt + ink.faint))
    }
    for (index, node) in nodes.enumerate() {
      let (x, y) = at(node)
      let name = if node.number == none { node.label } else {
        [#text(weight: 600, node.label)#sub(typographic: false, str(node.number))]
      }
      let shrink = if index == 0 { 1 } else { calc.min(1, room / (measure(name).width + 1pt)) }
      place(dx: x - 40mm, dy: y - 3mm, box(width: 80mm, height: 6mm, align(
        center + horizon, text(shrink * 1em, name),
      )))
    }
  })
})

#let trees() = {
  let inner(side) = k.pieces.at(side).filter(node => node.number != none)
  let name(node) = head[#node.label#sub(typographic: false, str(node.number))]
  [A tree kernel counts the fragments that two trees share. Here are two small branches of the
    examples in the film. Their words are at the bottom, and the other nodes are numbered.]
  grid(
    columns: (1fr, 1fr), column-gutter: 8mm, inset: (y: 1.5mm), align: center,
    whose(0), whose(1), ..k.pieces.map(drawn),
  )
  rule[
    $C(n, m)$ counts the shared fragments whose top is at node $n$ of $a$ and at node $m$ of $b$.
    It is 0 unless the two nodes have the same label, and children with the same labels in the same
    order. If they do, a fragment can stop at each child or go on into it, so
    $ C(n, m) = product_i (1 + C(n_i, m_i)), $
    where $n_i$ and $m_i$ are their $i$th children. For words, $C$ is 0.
  ]
  question[
    Fill in $C$ for every pair of nodes. Start with the nodes just above the words.
    #table(
      columns: (auto, ..inner(1).map(_ => 1fr)),
      head[$a$ down, $b$ across], ..inner(1).map(name),
      ..inner(0).zip(k.grid).map(((node, row)) => (name(node), ..row.map(answer))).flatten(),
    )
  ]
  question[The kernel is the sum of the whole table. #h(1fr) $K(a, b) =$ #blank(k.value)]
}

#let sequences() = {
  let feature = (gaps: "Pair", runs: "Pair", tokens: "Token").at(k.form)
  [A string kernel compares two sequences by the pieces that they share. Here are short stretches
    of two examples in the film.]
  pad(y: 2mm, grid(
    columns: (auto, 1fr), column-gutter: 6mm, row-gutter: 5mm, align: horizon,
    ..(0, 1).map(side => (whose(side), text(11pt, tokens(k.pieces.at(side))))).flatten(),
  ))
  rule(if k.form == "gaps" [
    Any two tokens, in order, make a pair, even with others between them. But gaps cost weight: a
    pair weighs $lambda^s$, where $s$ counts the tokens from its first to its last and
    $lambda$ is 1/2. So neighbours weigh 1/4, a pair with one token between weighs 1/8, and with
    two between, 1/16. If a pair occurs more than once, add its weights.
  ] else if k.form == "runs" [
    Two neighbouring tokens, in order, make a pair. Its weight is the number of times that it occurs.
  ] else [
    A token's weight is the number of times that it occurs.
  ])
  question[
    Fill in each weight, 0 where it is absent. Then multiply across.
    #table(
      columns: (auto, 1fr, 1fr, 1fr),
      ..(feature, [Weight in $a$], [Weight in $b$], [Product]).map(head),
      ..k.rows.map(row => (pad(x: 4mm, tokens(row.tokens)), ..row.cells.map(answer))).flatten(),
    )
  ]
  question[The kernel is the sum of the products. #h(1fr) $K(a, b) =$ #blank(k.value)]
}

#let vectors() = {
  let unit(power) = if power != 0 [, in units of $10^#power$]
  let term(indices) = {
    let product(x) = indices.dedup().map(i => {
      if indices == (i, i) { $#x _#(i + 1)^2$ } else { $#x _#(i + 1)$ }
    }).join()
    let twice = if indices.dedup() == indices { $2$ }
    if indices == () { $1$ } else { $#twice #product($a$) dot #product($b$)$ }
  }
  [A polynomial kernel compares two vectors by the products of their features. Here is a little of
    two examples, as the learner sees them but rounded to whole numbers.]
  table(
    columns: (auto, ..k.features.map(_ => 1fr)),
    head[], ..k.features.zip(k.powers).enumerate().map(((i, (name, power))) => {
      head[#(i + 1). #name#unit(power)]
    }),
    ..(0, 1).map(side => (whose(side), ..k.pieces.at(side))).flatten(),
  )
  rule[
    The dot product $a dot b$ multiplies the two values of each feature, and adds the products.
    The kernel adds 1 to that, and squares it: $ K(a, b) = (a dot b + 1)^2. $
  ]
  question[Take the short way. #h(1fr) $a dot b =$ #blank(k.dot) #h(8mm) $K(a, b) =$ #blank(k.value)]
  question[
    Now the long way. Multiplied out, the square has one term for each implicit feature. Work out
    each term, and add them up.
    #table(
      columns: (..k.rows.map(_ => 1fr), 1fr), rows: (auto, 10mm),
      ..k.rows.map(row => head(term(row.term))), head[Sum],
      ..k.rows.map(row => answer(row.cells.first())), answer(k.value),
    )
  ]
}

= A kernel by hand

#if k.form == "tree" { trees() } else if k.form == "vector" { vectors() } else { sequences() }

#if k.normalized != none {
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
#let learners = p.dancers.slice(0, p.marks.len())
#let name(step) = p.dancers.at(step.dancer).name
#let working(step) = if step.sum == "" [nobody is marked] else { step.sum }

#pagebreak(weak: true)
= Be the machine

These are the film's own kernel values, rounded#if p.power != 0 [ and in units of $10^#p.power$].
You learn from #learners.len() dancers alone, so your marks may differ from the film's.

#text(9pt, grid(
  columns: (auto, 1fr), column-gutter: 4mm, row-gutter: 0.65em,
  ..p.dancers.map(dancer => (text(ink.muted, dancer.name), dancer.data)).flatten(),
))

#table(
  columns: (auto, auto, ..learners.map(_ => 1fr)), inset: (x: 6pt, y: 5pt),
  align: (x, _) => horizon + if x < 2 { left } else { center },
  head[Dancer], head[Class], ..learners.map(dancer => head(dancer.name)),
  ..p.dancers.zip(p.table).enumerate().map(((index, (dancer, row))) => (
    dancer.name, if index < learners.len() { class(dancer.label) } else [unknown], ..row,
  )).flatten(),
)
#block(above: 0.6em, text(8pt, ink.muted)[Kernel: #p.kernel])

#rule[
  To *score* a dancer, take their kernel value with each marked dancer, once for every mark. Add it
  for a round mark #mark(1) and subtract it for a diamond #mark(-1). *Guess* #class(1) if the score
  is above 0, and #class(-1) if not. If the guess is wrong#if p.ties == "mistake" [, or the score is
    exactly 0], *mark* the dancer with their true class.
]

#question[
  Nobody is marked at first. Take the dancers in turn.
  #table(
    columns: (auto, auto, 1fr, 19mm, 15mm, 22mm), rows: (auto, 8mm),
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
  #block(above: 1.2em, learners.zip(p.marks).map(((dancer, count)) => {
    box[#dancer.name: #blank(str(count), width: 12mm)]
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
