// Saves tables and figures for a manuscript.
const LATEX = JSON.parse(document.getElementById("latex").textContent);

function asTsv(rows) {
  // A spreadsheet would run a cell that starts like a formula.
  const safe = (cell) => {
    const text = cell.replace(/\s+/g, " ").replace(/\u2212(?=\d)/g, "-");
    const guarded = /^[=+\-@]/.test(text) && !/^-[\d.,]+( \([-\d. to]+\))?$/.test(text) ? `'${text}` : text;
    return guarded.includes('"') ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  };
  return rows.map((row) => row.map(safe).join("\t") + "\n").join("");
}

function asLatex([header, ...body]) {
  const escaped = (cell) => [...cell.replace(/\s+/g, " ")].map((mark) => LATEX[mark] ?? mark).join("");
  const line = (row) => row.map(escaped).join(" & ") + " \\\\";
  const sides = header.map((_, column) => (body.every((row) => /^([\u2212<\d]|$)/.test(row[column])) ? "r" : "l"));
  const lines = [line(header), "\\hline", ...body.map(line)];
  return ["\\begin{tabular}{" + sides.join("") + "}", "\\hline", ...lines, "\\hline", "\\end{tabular}\n"].join("\n");
}

function download(caption, suffix, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = `${caption.toLowerCase().match(/[a-z0-9]+/g).slice(0, 6).join("_")}.${suffix}`;
  link.click();
}

function rowsOf(details) {
  const rest = details.querySelector("script");
  const shown = [...details.querySelectorAll("tr")].map((row) => [...row.cells].map((cell) => cell.textContent));
  return rest ? shown.concat(JSON.parse(rest.textContent)) : shown;
}

function save(button, mistakes) {
  const suffix = button.dataset.save;
  const holder = button.closest("figure, details, #mistakes");
  const caption = holder.querySelector("figcaption, summary, h3").textContent;
  if (suffix === "svg") {
    const encoded = holder.querySelector("img").src.split(",")[1];
    return download(caption, suffix, Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
  }
  const rows = holder.id === "mistakes" ? mistakes.keptRows() : rowsOf(holder);
  download(caption, suffix, (suffix === "tsv" ? asTsv : asLatex)(rows));
}
