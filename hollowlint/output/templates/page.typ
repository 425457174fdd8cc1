// Sets one page of hollowlint's, or several as a booklet. The book's words come in as data and stay text.
#let data = json(bytes(sys.inputs.data))
#let booklet = data.pages.len() > 1

#let accent = rgb(data.accent)
#let muted = luma(85)
#let stripe = accent.lighten(93%)
#let (paper-width, paper-height) = if data.paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let margin = (x: 14mm, top: 14mm, bottom: 18mm)
#let gutter = 7mm
#let full-width = paper-width - 2 * margin.x
#let full-height = paper-height - margin.top - margin.bottom
#let column-width = (full-width - gutter) / 2
#let section-gap = 13pt

#set document(title: (data.book, data.title).filter(part => part != "").join(": "), date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", hyphenate: false, ligatures: false)
#set par(leading: 0.48em, spacing: 0.72em)
#set block(spacing: 0.72em)
#set columns(gutter: gutter)
#show heading: it => it.body
#show regex("\\d+–\\d+"): box

// A word too long for its column may break anywhere.
#let words(plain) = plain.replace(regex("\\S{22,}"), found => found.text.clusters().join("\u{200b}"))
#let pointer(plain) = if plain != "" { text(size: 9pt, fill: muted, style: "italic", weight: "regular", plain) }
#let place-name(page-name, anchor) = page-name + ":" + anchor
#let places = data.pages.map(each => each.sections.map(section => {
  let terms = section.items.filter(item => item.kind == "term")
  (section, ..terms).map(part => (place-name(each.name, part.anchor), true))
}).sum(default: ())).sum().to-dict()
#let mark(name) = [#metadata(none)#label(name)]

#let bullet-line(item) = {
  let body = {
    if item.lead != "" { strong(words(item.lead)) + " " }
    words(item.text)
    if item.pointer != "" { " " + box(pointer(item.pointer)) }
  }
  let introduces = item.text.ends-with(":")
  if not item.bullet { return block(sticky: introduces, body) }
  let marker = if item.number > 0 { strong(str(item.number) + ".") } else if item.depth > 0 { "–" } else { "•" }
  let indent = if item.number > 9 { 1.7em } else if item.number > 0 { 1.25em } else { 0.9em }
  block(sticky: introduces, breakable: item.text.len() > 400, inset: (left: indent + calc.min(item.depth, 4) * 1em), {
    place(dx: -indent, text(fill: accent, marker))
    body
  })
}

// Shares of the width, but never so little that a word would stick out.
#let column-widths(columns, width) = {
  let least = columns.map(column => {
    calc.max(0pt, ..column.unbroken.map(piece => measure(text(size: 9pt, weight: "bold", piece)).width)) + 8pt
  })
  let whole = columns.map(column => column.share).sum()
  let wanted = columns.zip(least).map(((column, least)) => calc.max(column.share / whole * width - least, 0.01pt))
  let spare = width - least.sum()
  least.zip(wanted).map(((least, more)) => (least + calc.max(spare, 0pt) * (more / wanted.sum())) / 1pt * 1fr)
}

#let rule-table(item, width) = {
  set text(size: 9pt)
  set par(leading: 0.42em)
  let strip = not item.headed and item.rows.len() == 1
  let letters = item.rows.flatten().map(str.len).sum()
  let cell(row, column, plain) = {
    if item.headed and row == 0 { text(fill: white, weight: "bold", words(plain)) }
    else if strip or (column == 0 and item.columns.first().names) { text(weight: "semibold", words(plain)) }
    else { words(plain) }
  }
  let cells = item.rows.enumerate().map(((row, plain)) => plain.enumerate().map(pair => cell(row, ..pair)))
  block(breakable: item.rows.len() > 21 or letters > 1500, above: if item.caption == "" { 7pt } else { 11pt }, below: 8pt, {
    if item.caption != "" or item.pointer != "" {
      block(sticky: true, below: 4pt, text(size: 10pt, strong(words(item.caption))) + h(1fr) + pointer(item.pointer))
    }
    block(stroke: (bottom: 0.6pt + accent, top: if not item.headed { 0.6pt + accent }), table(
      columns: column-widths(item.columns, width),
      align: (x, y) => (if strip or item.columns.at(x).figures { center } else { left })
        + (if item.headed and y == 0 { bottom } else if strip { horizon } else { top }),
      inset: (x: 3.5pt, y: 3.6pt),
      stroke: (x, y) => if strip and x > 0 { (left: 0.4pt + accent) },
      fill: (x, y) => if item.headed and y == 0 { accent } else if calc.even(y) { stripe },
      ..if item.headed { (table.header(..cells.first()),) },
      ..cells.slice(int(item.headed)).flatten().map(table.cell.with(breakable: letters > 3000 * item.rows.len())),
    ))
  })
}

#let term(item, page-name) = block(breakable: item.text.len() > 600, par(hanging-indent: 0.9em, {
  mark(place-name(page-name, item.anchor))
  strong(words(item.name)) + h(0.5em)
  let target = if item.link != none { place-name(..item.link) } else { "" }
  let linked(body) = if target in places { link(label(target), text(fill: accent, body)) } else { body }
  if item.see != "" { emph("see ") + linked(words(item.see)) } else {
    let number = if target in places { context locate(label(target)).page() } else {
      data.page-numbers.at(target, default: none)
    }
    words(item.text) + " " + pointer(item.pointer)
    if number != none { " " + box(linked(text(size: 9pt, fill: accent)[p.~#number])) }
  }
}))

#let section-body(section, page-name, width) = {
  let name = place-name(page-name, section.anchor)
  if section.title != "" {
    block(sticky: true, width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 3.5pt), below: 6pt, grid(
      columns: (1fr, auto), column-gutter: 6pt, align: bottom,
      {
        heading(level: 1 + int(booklet), text(size: 12.5pt, fill: accent, weight: "bold", words(section.title)))
        mark(name)
      },
      pointer(section.pointer),
    ))
  } else { mark(name) }
  for item in section.items {
    if item.kind == "line" { bullet-line(item) }
    else if item.kind == "table" { rule-table(item, width) }
    else if item.kind == "term" { term(item, page-name) }
    else if item.kind == "subheading" { block(sticky: true, above: 11pt, below: 5pt, text(size: 10.5pt, strong(words(item.text)))) }
    else {
      let border = (paint: muted, thickness: 0.5pt, dash: "dashed")
      block(width: 100%, stroke: border, inset: 4.5pt, breakable: false, text(size: 9pt, fill: muted, emph(words(item.text))))
    }
  }
}

// Each section with its height. A short one is never split between columns.
#let measured(sections, page-name, width, size) = sections.map(section => {
  let body = text(size: size, section-body(section, page-name, width))
  let height = measure(block(width: width, body)).height
  let body = block(width: 100%, breakable: height > 0.3 * full-height, above: section-gap, below: section-gap, body)
  (body: body, height: height + section-gap)
})
#let total(parts) = parts.map(part => part.height).sum(default: 0pt)

// Columns are evened out when they fit in the room left on the first page.
#let two-columns(parts, room) = {
  let taller(split) = calc.max(total(parts.slice(0, split)), total(parts.slice(split)))
  let split = if total(parts) < 2 * room { range(parts.len(), 0, step: -1).sorted(key: taller).first() }
  columns(2, for (index, part) in parts.enumerate() {
    if index == split and taller(split) < room { colbreak() }
    part.body
  })
}

#let masthead(title, subtitle, outlined: true) = block(
  width: 100%, stroke: (bottom: 2.2pt + accent), inset: (bottom: 7pt), below: section-gap,
  {
    if data.book != "" { block(below: 7pt, text(size: 9pt, tracking: 0.12em, fill: accent, weight: "bold", upper(data.book))) }
    let size = if title.len() > 45 { 17pt } else { 24pt }
    let title = text(size: size, weight: "bold", words(title))
    grid(
      columns: (1fr, auto), column-gutter: 12pt, align: bottom,
      if outlined and booklet { heading(level: 1, title) } else { title },
      text(fill: muted, style: "italic", subtitle),
    )
  },
)

#let footer(each) = context text(size: 9pt, fill: muted, grid(
  columns: (1fr, auto, auto), column-gutter: 14pt,
  (data.book, each.title).filter(part => part != "").join(" · "),
  "Draft " + each.stamp,
  counter(page).display("1 / 1", both: true),
))

#if booklet {
  masthead(data.title, "", outlined: false)
  set text(size: 11pt)
  set outline.entry(fill: repeat(gap: 3pt, text(fill: muted, ".")))
  show outline.entry: it => block(above: 9pt, link(it.element.location(), {
    data.pages.at(query(heading.where(level: 1).before(it.element.location())).len() - 1).title
    box(width: 1fr, inset: (x: 4pt), it.fill)
    it.page()
  }))
  columns(if data.pages.len() > 34 { 2 } else { 1 }, outline(title: none, depth: 1))
  context for name in places.keys() [#metadata((name, locate(label(name)).page()))<place>]
}

#for each in data.pages {
  page(footer: footer(each), context {
    let head = masthead(each.title, each.subtitle)
    let room = full-height - measure(block(width: full-width, head)).height - section-gap
    let spans(section) = section.wide or each.columns == 1
    let set-at(size) = (
      measured(each.sections.filter(spans), each.name, full-width, size),
      measured(each.sections.filter(section => not spans(section)), each.name, column-width, size),
    )
    let pages(wide, narrow) = (total(wide) + total(narrow) / 2) / room
    let (wide, narrow) = set-at(10pt)
    // Smaller type is better than a second page with a few lines on it.
    if 0.9 < pages(wide, narrow) and pages(wide, narrow) < 1.12 { (wide, narrow) = set-at(9.2pt) }
    let wide-first = pages(wide, narrow) < 1 or spans(each.sections.first())
    let across = wide.map(part => part.body).join()
    head
    if wide-first { across }
    if narrow.len() > 0 { two-columns(narrow, if wide-first { room - total(wide) } else { room }) }
    if not wide-first { across }
  })
}
