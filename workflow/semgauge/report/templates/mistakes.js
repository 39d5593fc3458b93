// Sorts and filters the table of mistakes. Cells are set as text, never as markup.
(() => {
  const PAGE = 100;
  const root = document.getElementById("mistakes");
  const find = (selector) => root.querySelector(selector);
  const { columns, data } = JSON.parse(find("script").textContent);
  const rows = data.map((cells) => ({ cells, text: cells.join("\t").toLowerCase() }));
  const selects = [...root.querySelectorAll("select")];
  const collator = new Intl.Collator(undefined, { numeric: true });
  let shown = PAGE;

  function draw(limit = PAGE) {
    shown = limit;
    const words = find("input").value.toLowerCase().split(/\s+/);
    const kept = rows.filter(
      ({ cells, text }) =>
        words.every((word) => text.includes(word)) &&
        selects.every(({ name, value }) => !value || cells[columns.indexOf(name)] === value),
    );
    const body = find("tbody");
    body.replaceChildren();
    for (const { cells } of kept.slice(0, shown)) {
      const row = body.insertRow();
      for (const cell of cells) {
        row.insertCell().textContent = typeof cell === "number" ? cell.toFixed(3) : cell;
      }
    }
    find("output").textContent = `${kept.length} of ${rows.length} mistakes`;
    find(".more").hidden = kept.length <= shown;
  }

  function sortBy(column, heading) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of root.querySelectorAll("th")) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    rows.sort(({ cells: { [column]: a } }, { cells: { [column]: b } }) =>
      sign * (typeof a === "number" ? a - b : collator.compare(a, b)),
    );
    draw();
  }

  columns.forEach((name, column) => {
    const heading = find("thead tr").appendChild(document.createElement("th"));
    const button = heading.appendChild(document.createElement("button"));
    button.textContent = name;
    heading.addEventListener("click", () => sortBy(column, heading));
  });
  for (const select of selects) {
    const values = new Set(data.map((cells) => cells[columns.indexOf(select.name)]));
    for (const value of [...values].sort(collator.compare)) select.add(new Option(value, value));
  }
  find(".filters").addEventListener("input", () => draw());
  find(".more").addEventListener("click", () => draw(shown + 5 * PAGE));
  draw();
})();
