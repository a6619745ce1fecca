/** The only Typst code there is. A report reaches it as JSON, and Typst never reads a string as markup. */
export const TEMPLATE = String.raw`
#let report = json(bytes(sys.inputs.data))
#let (ink, muted, accent) = (rgb("#1f2933"), rgb("#52606d"), rgb("#1d5a9e"))
#let (rule, tint) = (rgb("#d5dae0"), rgb("#f2f5f9"))
#let get(data, key) = data.at(key, default: none)
#let direction(leftward) = if leftward { rtl } else { ltr }
#let bar(leftward, body) = {
  let side = if leftward { "right" } else { "left" }
  block(width: 100%, stroke: ((side): 1.5pt + rule), inset: ((side): 9pt, y: 2.5pt), body)
}

#set document(title: report.title)
#set text(font: report.fonts, size: 11pt, fill: ink, lang: report.language, dir: direction(report.rtl))
#set par(leading: 0.72em, spacing: 1.15em)
#set page(paper: "a4", margin: (x: 2.4cm, top: 2.4cm, bottom: 2.6cm), footer: context {
  set text(size: 8.5pt, fill: muted)
  grid(columns: (1fr, auto), column-gutter: 2em,
    if here().page() > 1 and report.title.clusters().len() < 110 { report.title },
    text(dir: ltr, counter(page).display("1 / 1", both: true)))
})
#show heading: it => {
  set text(size: (15pt, 12.5pt, 11pt).at(it.level - 1), fill: if it.level == 1 { accent } else { ink })
  block(above: 1.55em, below: 0.8em, sticky: true, it.body)
}
#show raw: set text(font: ("DejaVu Sans Mono", ..report.fonts), size: 8.5pt, dir: ltr)
#show outline.entry.where(level: 1): set block(above: 0.9em)
#set outline.entry(fill: text(fill: rule.darken(25%), repeat(gap: 0.3em)[.]))
#set list(indent: 0.4em, spacing: 0.85em)
#set enum(indent: 0.4em, spacing: 0.85em)

// A word longer than its line would run off the page, so it may break anywhere.
#let soft(words, longest: 40) = words.replace(regex("[!-~\\p{Latin}\\p{Cyrillic}\\p{Greek}]{" + str(longest) + ",}"),
  found => found.text.clusters().join("\u{200b}"))
#let linked(url, body) = if url == none { body } else { link(url, text(fill: accent, body)) }
#let cite(number) = link(label("source_" + str(number)), text(fill: accent, str(number)))

#let span(it, longest: 40) = {
  let body = soft(it.text, longest: longest)
  if get(it, "code") == true { body = raw(body) }
  if get(it, "italic") == true { body = emph(body) }
  if get(it, "bold") == true { body = strong(body) }
  linked(get(it, "url"), body)
}

#let marks(it, raised: true) = {
  let numbers = it.numbers.map(cite)
  if numbers.len() > 0 {
    if raised { sym.wj; super(typographic: false, size: 0.7em, numbers.join(",")) } else { text(size: 0.85em, "[" + numbers.join(", ") + "]") }
  }
  if get(it, "label") != none {
    sym.space.nobreak + sym.wj
    box(fill: rgb("#fdf0d5"), radius: 2pt, inset: (x: 3pt), outset: (y: 2.5pt), text(size: 8pt, fill: rgb("#7a4b00"), it.label))
  }
}

#let grid-of(it) = {
  let count = it.columns.len()
  let longest = calc.max(12, int(140 / count))
  set text(size: if count > 8 { 6.5pt } else if count > 5 { 8.5pt } else { 10pt }, hyphenate: count > 5)
  set par(leading: 0.55em)
  let extra(cell) = if it.marked { (cell,) } else { () }
  // A table of a few short columns is easier to read when it is not stretched across the page.
  let width = calc.min(16.2cm, it.columns.map(column => column.share).sum(default: 0) * 17pt + 60pt)
  let splits = it.rows.len() > 6 or it.columns.any(column => column.width > 80)
  block(width: width, above: 1.3em, below: 1.3em, breakable: splits, table(
    columns: (..it.columns.map(column => column.share * 1fr), ..extra(auto)),
    align: (..it.columns.map(column => if column.numeric { right } else { start }), end),
    inset: (x: if count > 5 { 3pt } else { 6pt }, y: 6pt),
    stroke: (x, y) => (top: if y == 1 { 0.8pt + ink }, bottom: if y == 0 { 0.8pt + ink } else { 0.4pt + rule }),
    fill: (x, y) => if y == 0 { tint },
    table.header(..it.columns.map(column => strong(soft(column.name, longest: longest))), ..extra[]),
    ..it.rows.map(row => (
      ..row.cells.map(cell => table.cell(
        breakable: cell.map(one => one.text.len()).sum(default: 0) > 400,
        cell.map(span.with(longest: longest)).join())),
      ..extra(marks(row, raised: false)),
    )).flatten(),
  ))
}

#let parts(all) = for it in all {
  if it.type == "paragraph" {
    par({ []; for one in it.sentences { one.spans.map(span).join(); marks(one); one.gap } })
  } else if it.type == "quote" {
    set text(dir: direction(it.rtl))
    bar(it.rtl, parts(it.parts))
  } else if it.type == "list" {
    let items = it.items.map(item => [#parts(item)])
    if get(it, "start") == none { list(..items) } else { enum(start: it.start, ..items) }
  } else if it.type == "code" {
    block(width: 100%, fill: tint, inset: 8pt, radius: 3pt, align(left, raw(soft(it.text, longest: 70), block: true)))
  } else if it.type == "table" {
    grid-of(it)
  } else if it.type == "rule" {
    line(length: 100%, stroke: 0.6pt + rule)
  } else if it.type == "picture" {
    // Typst has no base64 of its own, but reads it inside an SVG.
    let size = "width='" + str(it.width) + "' height='" + str(it.height) + "'"
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' " + size + "><image " + size + " href='data:image/png;base64," + it.base64 + "'/></svg>"
    block(above: 1.3em, below: 1.3em, layout(room => image(bytes(svg), format: "svg", alt: it.alt,
      width: calc.min(room.width, it.width * 0.75pt, 22cm * it.width / it.height))))
  } else {
    block(breakable: false, above: 1.3em, below: 1.3em, layout(room => {
      let drawn = image.with(bytes(it.svg), format: "svg", alt: it.chart.title)
      if measure(drawn(width: room.width)).height > 22cm { drawn(height: 22cm) } else { drawn(width: 100%) }
      if it.numbers.len() > 0 {
        block(above: 2pt, text(size: 9pt, fill: muted, report.words.sources + ": " + it.numbers.map(cite).join(", ")))
      }
    }))
  }
}

#block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 12pt), below: 1.6em, {
  par(leading: 0.45em, text(size: if report.title.clusters().len() > 100 { 16pt } else { 23pt }, weight: "bold", soft(report.title, longest: 30)))
  set text(fill: muted)
  if get(report, "question") != none { block(above: 13pt, text(size: 12.5pt, soft(report.question))) }
  block(above: 11pt, text(size: 10pt, report.date))
})

#for note in report.notes {
  block(width: 100%, fill: tint, inset: 9pt, radius: 3pt, above: 0.6em, text(size: 10pt, dir: direction(note.rtl), soft(note.text)))
}

#if report.contents.len() > 0 {
  outline(title: report.words.contents, depth: 2)
  if report.contents.len() > 14 { pagebreak() }
}

#for section in report.sections {
  if get(section, "heading") != none { heading(level: section.heading.level, soft(section.heading.text)) }
  parts(section.parts)
}

#if report.references.len() > 0 { heading(report.words.sources) }
#for it in report.references {
  set text(size: 9.5pt)
  set par(leading: 0.55em)
  let url = get(it.source, "url")
  block(sticky: it.quotes.len() > 0, breakable: false, above: 1.3em, below: 0.7em, grid(columns: (2.2em, 1fr),
    [#(str(it.number) + ".")#metadata(none)#label("source_" + str(it.number))],
    {
      strong(linked(url, "\u{2068}" + soft(it.source.title) + "\u{2069}"))
      text(fill: muted, " · \u{2068}" + it.details.join(" · ") + "\u{2069}")
      if url != none and url.len() < 300 { linebreak(); link(url, text(size: 8.5pt, fill: muted, dir: ltr, url)) }
    }))
  for one in it.quotes {
    let indent = if report.rtl { (right: 2.2em) } else { (left: 2.2em) }
    block(inset: indent, spacing: 0.6em, bar(one.rtl, {
      set text(dir: direction(one.rtl))
      par({ quote(soft(one.text)); if get(one, "url") != none { sym.space.nobreak; linked(one.url, "↗\u{fe0e}") } })
    }))
  }
}

#if report.leftOut.len() > 0 {
  heading(report.words.leftOut)
  set text(size: 10pt, fill: muted)
  list(..report.leftOut.map(soft))
}
`;
