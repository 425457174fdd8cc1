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
#let long-word = regex("\\S{22,}")
#let breakable(plain) = plain.replace(long-word, found => found.text.clusters().join("\u{200b}"))
#let piece(each) = if each.picture in data.pictures {
  box(height: 0.95em, baseline: 0.15em, image(data.pictures.at(each.picture), alt: each.text))
} else {
  let body = if each.bold { text(weight: "bold", breakable(each.text)) } else { breakable(each.text) }
  if each.italic { emph(body) } else { body }
}
#let words(said) = if type(said) == str { breakable(said) } else { said.map(piece).join() }
#let pointer(plain) = if plain != "" { text(size: 9pt, fill: muted, style: "italic", weight: "regular", plain) }
#let place-name(page-name, anchor) = page-name + ":" + anchor
#let places = data.pages.map(each => each.sections.map(section => {
  let terms = section.items.filter(item => item.kind == "term")
  (section, ..terms).map(part => (place-name(each.name, part.anchor), true))
}).sum(default: ())).sum().to-dict()
#let mark(name) = [#metadata(none)#label(name)]

#let bullet-line(item, before-table) = {
  let body = {
    if item.lead != "" { strong(words(item.lead)) + " " }
    words(item.rich)
    if item.pointer != "" { " " + box(pointer(item.pointer)) }
  }
  let introduces = before-table or item.text.ends-with(":")
  if not item.bullet { return block(sticky: introduces, body) }
  let marker = if item.task { box(width: 0.65em, height: 0.65em, stroke: 0.5pt) } else if item.number > 0 { strong(str(item.number) + ".") } else if item.depth > 0 { "–" } else { "•" }
  let indent = if item.number > 9 { 1.7em } else if item.number > 0 { 1.25em } else { 0.9em }
  block(sticky: introduces, breakable: item.text.len() > 400, inset: (left: indent + calc.min(item.depth, 4) * 1em), {
    place(dx: -indent, text(fill: accent, marker))
    body
  })
}

// Shares of the width, but never so little that a word would stick out.
#let column-widths(columns, width, size) = {
  let least = columns.map(column => {
    calc.max(0pt, ..column.unbroken.map(piece => measure(text(size: size, weight: "bold", piece)).width)) + 8pt
  })
  let whole = columns.map(column => column.share).sum()
  let wanted = columns.zip(least).map(((column, least)) => calc.max(column.share / whole * width - least, 0.01pt))
  let spare = width - least.sum()
  least.zip(wanted).map(((least, more)) => (least + calc.max(spare, 0pt) * (more / wanted.sum())) / 1pt * 1fr)
}

#let rule-table(item, width, body-size) = {
  let size = calc.clamp(body-size.pt() - 0.8, 9, 10) * 1pt
  set text(size: size)
  set par(leading: 0.42em)
  let strip = not item.headed and item.rows.len() == 1 and item.columns.len() > 2
  let letters = item.rows.flatten().map(str.len).sum()
  let cell(row, column, plain) = {
    if item.headed and row == 0 { text(fill: white, weight: "bold", words(plain)) }
    else if strip or (column == 0 and item.columns.first().names) { text(weight: "semibold", words(plain)) }
    else { words(plain) }
  }
  let cells = item.cells.enumerate().map(((row, plain)) => plain.enumerate().map(pair => cell(row, ..pair)))
  block(breakable: item.rows.len() > 21 or letters > 1500, above: if item.caption == "" { 7pt } else { 11pt }, below: 8pt, {
    if item.caption != "" or item.pointer != "" {
      block(sticky: true, below: 4pt, text(size: body-size, strong(words(item.caption))) + h(1fr) + pointer(item.pointer))
    }
    table(
      columns: column-widths(item.columns, width, size),
      align: (x, y) => (if strip or item.columns.at(x).figures { center } else { left })
        + (if item.headed and y == 0 { bottom } else if strip { horizon } else { top }),
      inset: (x: 3.5pt, y: 3.6pt),
      stroke: (x, y) => if strip and x > 0 { (left: 0.4pt + accent) },
      fill: (x, y) => if item.headed and y == 0 { accent } else if calc.even(y) { stripe },
      ..if item.headed { (table.header(..cells.first()),) },
      ..cells.slice(int(item.headed)).flatten().map(table.cell.with(breakable: item.rows.flatten().any(plain => plain.len() > 700))),
      table.hline(y: 0, stroke: 0.6pt + accent),
      table.hline(y: item.rows.len(), stroke: 0.6pt + accent),
    )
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
    words(item.rich) + " " + box(pointer(item.pointer))
    if number != none { " " + box(linked(text(size: 9pt, fill: accent)[p.~#number])) }
  }
}))

#let section-body(section, page-name, width, size) = {
  let name = place-name(page-name, section.anchor)
  if section.title != "" {
    let beside = measure(pointer(section.pointer)).width < width / 3
    block(sticky: true, width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 3.5pt), below: 6pt, grid(
      columns: if beside { (1fr, auto) } else { (1fr,) }, column-gutter: 6pt, row-gutter: 4pt, align: bottom,
      {
        heading(level: 1 + int(booklet), text(size: size + 2.6pt, fill: accent, weight: "bold", words(section.title)))
        mark(name)
      },
      pointer(section.pointer),
    ))
  } else { mark(name) }
  for (index, item) in section.items.enumerate() {
    let following = section.items.at(index + 1, default: (kind: none))
    if item.kind == "line" { bullet-line(item, following.kind == "table" and following.caption == "") }
    else if item.kind == "table" { rule-table(item, width, size) }
    else if item.kind == "term" { term(item, page-name) }
    else if item.kind == "subheading" { block(sticky: true, above: 11pt, below: 5pt, text(size: size + 0.5pt, strong(words(item.text)))) }
    else {
      let border = (paint: muted, thickness: 0.5pt, dash: "dashed")
      block(width: 100%, stroke: border, inset: 4.5pt, breakable: false, text(size: 9pt, fill: muted, emph(words(item.text))))
    }
  }
}

// Each section with its height. A short one is never split between columns.
#let measured(sections, page-name, width, size) = sections.map(section => {
  let body = text(size: size, section-body(section, page-name, width, size))
  // Measuring costs as much as setting, and a section this long can only run on.
  let height = if section.letters > 6000 { 2 * full-height } else { measure(block(width: width, body)).height }
  let body = block(width: 100%, breakable: height > full-height * if width == full-width { 0.45 } else { 0.3 }, above: section-gap, below: section-gap, body)
  (body: body, height: height + section-gap)
})
#let total(parts) = parts.map(part => part.height).sum(default: 0pt)

// The most even parting of some sections into two columns that fits the room, or none.
#let evened(parts, room, in-order) = {
  let height(pair) = calc.max(..pair.map(total))
  let cut = range(parts.len(), 0, step: -1).map(at => (parts.slice(0, at), parts.slice(at))).sorted(key: height).first()
  if height(cut) < room { return cut }
  if in-order or parts.len() > 9 { return none }
  let dealt = parts.slice(1).fold(((parts.slice(0, 1), ()),), (ways, part) => {
    ways.map(((left, right)) => ((left + (part,), right), (left, right + (part,)))).join()
  })
  let best = dealt.sorted(key: height).first()
  if height(best) < room { best }
}

// Sections in runs that each take the page's whole width or its two columns. Returns the content and its height.
#let arranged(each, room, size) = {
  let runs = ()
  for section in each.sections {
    let wide = section.wide or each.columns == 1
    if runs == () or runs.last().wide != wide { runs.push((wide: wide, sections: ())) }
    runs.last().sections.push(section)
  }
  let (body, used) = (none, 0pt)
  for run in runs {
    let across = run.wide or (run.sections.len() == 1 and runs.len() > 1)
    let parts = measured(run.sections, each.name, if across { full-width } else { column-width }, size)
    let joined(parts) = parts.map(part => part.body).join()
    let pair = if not across and total(parts) < 2 * (room - used) { evened(parts, room - used, each.in_order) }
    body += if across { joined(parts) } else if pair == none { columns(2, joined(parts)) } else {
      block(above: section-gap, below: section-gap, grid(columns: (1fr, 1fr), column-gutter: gutter, ..pair.map(joined)))
    }
    used += if across { total(parts) } else if pair == none { calc.max(total(parts) / 2, room - used) } else {
      calc.max(..pair.map(total))
    }
  }
  (body: body, pages: used / room)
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
    // Larger type is better than half a page of nothing, and smaller type than a few lines on a second page.
    let layout = arranged(each, room, if each.letters < 2400 { 11pt } else { 10pt })
    if 1 <= layout.pages and layout.pages < 1.45 {
      let smaller = arranged(each, room, 9.2pt)
      if smaller.pages < 1 or not each.in_order { layout = smaller }
    }
    head
    layout.body
  })
}
