// Saves tables and figures for a manuscript.
function asTsv(rows) {
  // A spreadsheet would run a cell that starts like a formula.
  const safe = (cell) => {
    const text = cell.replace(/\s+/g, " ").replace(/\u2212(?=\d)/g, "-");
    const guarded = /^[=+\-@]/.test(text) && !/^-[\d.,]+( \([-\d. to]+\))?$/.test(text) ? `'${text}` : text;
    return guarded.includes('"') ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  };
  return rows.map((row) => row.map(safe).join("\t") + "\n").join("");
}

// Joins the parts that io/latex.py wrote, starting afresh where a page would be full.
function joined({ panels, betweenCells, endOfRow, betweenTables }, codes, rows) {
  const tables = [];
  for (const { head, tail, mostLines, columns } of panels) {
    let [body, filled] = ["", 0];
    for (const row of rows) {
      const height = Math.max(...columns.map(({ name, lines }) => lines[codes[name][row]]));
      if (body && filled + height > mostLines) {
        tables.push(head + body + tail);
        [body, filled] = ["", 0];
      }
      body += columns.map(({ name, cells }) => cells[codes[name][row]]).join(betweenCells) + endOfRow;
      filled += height;
    }
    tables.push(head + body + tail);
  }
  return tables.join(betweenTables);
}

function download(caption, suffix, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = `${caption.toLowerCase().match(/[a-z0-9]+/g)?.slice(0, 6).join("_") ?? "table"}.${suffix}`;
  link.click();
}

function exportsOf(details) {
  const own = (cell) => [...cell.childNodes].filter((part) => part.localName !== "small").map((part) => part.textContent).join("");
  return {
    rows: () => [...details.querySelectorAll("tr")].map((row) => [...row.cells].map(own)),
    latex: () => JSON.parse(details.querySelector("script").textContent),
  };
}

function save(button, browsers) {
  const suffix = button.dataset.save;
  const holder = button.closest("figure, details, .browser");
  const caption = holder.querySelector("figcaption, summary, h3").textContent;
  if (suffix === "svg") {
    const encoded = holder.querySelector("img.wide").src.split(",")[1];
    return download(caption, suffix, Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
  }
  const table = browsers.get(holder) ?? exportsOf(holder);
  download(caption, suffix, suffix === "tsv" ? asTsv(table.rows()) : table.latex());
}
