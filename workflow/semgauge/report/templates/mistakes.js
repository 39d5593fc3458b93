// The table of mistakes. Cells are set as text, never as markup.
function mistakesIn(root) {
  const PAGE = 100;
  const find = (selector) => root.querySelector(selector);
  const packed = JSON.parse(find("script").textContent);
  const cell = (name, row) => packed[name]?.[1][packed[name][0][row]] ?? "";
  const columns = Object.keys(packed).filter((name) => !/^metric$|spans$|^context start$/.test(name));
  const collator = new Intl.Collator(undefined, { numeric: true });
  const text = (name, row) => (name === "credit" ? cell(name, row).toFixed(3) : cell(name, row));
  let kept = [];

  function isInside(side, row) {
    const first = cell("context start", row);
    const spans = cell(`${side} spans`, row).split(";").map((span) => span.split("-").map(Number));
    return (at) => spans.some(([start, end]) => start <= first + at && first + at < end);
  }

  function markContext(target, row) {
    const sides = ["gold", "predicted"].map((side) => [side, isInside(side, row)]);
    let piece;
    // Offsets count characters, as spreading a string does.
    [...cell("context", row)].forEach((character, at) => {
      const marks = sides.filter(([, inside]) => inside(at)).map(([side]) => side).join(" ");
      if (piece?.className !== marks) {
        piece = target.appendChild(document.createElement(marks ? "mark" : "span"));
        piece.className = marks;
      }
      piece.textContent += character;
    });
  }

  function showMore(count) {
    const body = find("tbody");
    for (const row of kept.slice(body.rows.length, body.rows.length + count)) {
      const line = body.insertRow();
      for (const name of columns) {
        const target = line.insertCell();
        if (name === "context") markContext(target, row);
        else target.textContent = text(name, row);
      }
    }
    find(".more").hidden = kept.length <= body.rows.length;
    find("output").textContent = `Showing ${body.rows.length} of ${kept.length} mistakes`;
  }

  function show(state) {
    const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (row) => {
      const all = columns.map((name) => text(name, row)).join("\t").toLowerCase();
      return words.every((word) => all.includes(word));
    };
    kept = [...packed.metric[0].keys()].filter(
      (row) =>
        ["metric", "system", "kind"].every((name) => !state[name] || cell(name, row) === state[name]) &&
        (!words.length || matches(row)),
    );
    const [by, sign] = [state.sort.replace(/^-/, ""), state.sort.startsWith("-") ? -1 : 1];
    const compare = by === "credit" ? (a, b) => a - b : collator.compare;
    if (by) kept.sort((a, b) => sign * compare(cell(by, a), cell(by, b)));
    for (const heading of root.querySelectorAll("th")) {
      heading.ariaSort = heading.textContent === by ? (sign > 0 ? "ascending" : "descending") : null;
    }
    find("tbody").replaceChildren();
    showMore(PAGE);
  }

  for (const name of columns) {
    const heading = find("thead tr").appendChild(document.createElement("th"));
    heading.appendChild(document.createElement("button")).textContent = name;
  }
  for (const select of root.querySelectorAll("select")) {
    for (const value of packed[select.name][1].toSorted(collator.compare)) select.add(new Option(value, value));
  }
  find(".more").addEventListener("click", () => showMore(5 * PAGE));
  return { show, keptRows: () => [columns, ...kept.map((row) => columns.map((name) => text(name, row)))] };
}
