// A list of mistakes, to filter, sort, print and save. Cells are set as text, never as markup.
function browserIn(root) {
  const PAGE = 100;
  const MOST_PRINTED = 3000; // about a hundred pages
  const FILTERS = ["system", "kind", "search", "terms"];
  const find = (selector) => root.querySelector(selector);
  const { shown, codes, values, latex } = JSON.parse(find("script").textContent);
  const cell = (name, row) => values[name]?.[codes[name][row]] ?? "";
  const termsOf = (row) => `${cell("gold_term", row)} \u2192 ${cell("predicted_term", row)}`.trim();
  const collator = new Intl.Collator(undefined, { numeric: true });
  const counted = (number) => number.toLocaleString("en");
  const body = find("tbody");
  let state = {};
  let kept = [];
  let total = 0; // under the metric, whatever the filters

  function isInside(side, row) {
    const first = Number(cell("context_start", row));
    const spans = cell(`${side}_spans`, row).split(";").map((span) => span.split("-").map(Number));
    return (at) => spans.some(([start, end]) => start <= first + at && first + at < end);
  }

  function markContext(target, row) {
    const sides = ["gold", "predicted"].map((side) => [side, isInside(side, row)]);
    let piece;
    target.classList.toggle("excerpt", Number(cell("context_start", row)) > 0);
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

  function linkToExamples(target, row) {
    const address = new URL(location);
    address.searchParams.delete("search");
    for (const name of ["metric", "system", "kind"]) address.searchParams.set(name, cell(name, row));
    address.searchParams.set("terms", termsOf(row));
    address.hash = "mistakes";
    const link = Object.assign(document.createElement("a"), { href: address, textContent: cell("count", row) });
    link.ariaLabel = `${cell("count", row)}: show the examples`;
    target.append(link);
  }

  function append(rows) {
    for (const row of rows) {
      const line = body.appendChild(document.createElement("tr"));
      for (const name of shown) {
        const target = line.insertCell();
        target.dataset.column = name;
        if (name === "context") markContext(target, row);
        else if (name === "count") linkToExamples(target, row);
        else target.textContent = cell(name, row);
      }
    }
  }

  function describe(verb, remark = "") {
    const noun = root.id === "mistakes" ? "mistakes" : "rows";
    const filters = FILTERS.filter((name) => state[name]).map((name) => `${name} \u201c${state[name]}\u201d`);
    const filter = filters.length ? `Filtered from ${counted(total)} by ${filters.join(", ")}.` : "No filter is set.";
    const count = `${verb} ${counted(body.rows.length)} of ${counted(kept.length)} ${noun}, by ${state.metric}.`;
    find("output").textContent = `${count} ${filter} ${remark}`.trim();
    find("[data-clear]").hidden = !filters.length;
  }

  function showUpTo(count) {
    append(kept.slice(body.rows.length, count));
    find(".more").hidden = kept.length <= body.rows.length;
    describe("Showing");
  }

  function passes(words, row) {
    if (["system", "kind"].some((name) => state[name] && cell(name, row) !== state[name])) return false;
    if (state.terms && termsOf(row) !== state.terms) return false;
    return words.every((word) => shown.some((name) => cell(name, row).toLowerCase().includes(word)));
  }

  function show(address, metric) {
    const wanted = { metric: metric ?? cell("metric", 0) };
    for (const name of [...FILTERS, "sort"]) {
      const key = root.dataset.prefix + name;
      wanted[name] = find(`[name="${key}"]`)?.value ?? address.get(key) ?? "";
    }
    if (JSON.stringify(wanted) === JSON.stringify(state)) return;
    state = wanted;
    const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
    const all = [...codes.metric.keys()].filter((row) => cell("metric", row) === state.metric);
    [total, kept] = [all.length, all.filter((row) => passes(words, row))];
    const [by, sign] = [state.sort.replace(/^-/, ""), state.sort.startsWith("-") ? -1 : 1];
    const key = (row) => (by === "count" ? cell(by, row).replaceAll(",", "") : cell(by, row));
    if (shown.includes(by)) kept.sort((a, b) => sign * collator.compare(key(a), key(b)));
    for (const heading of root.querySelectorAll("th")) {
      heading.ariaSort = heading.textContent === by ? (sign > 0 ? "ascending" : "descending") : null;
    }
    find(".print-all").hidden = kept.length <= MOST_PRINTED;
    find(".print-all span").textContent = `Print all ${counted(kept.length)} rows. Otherwise the systems share ${counted(MOST_PRINTED)}.`;
    body.replaceChildren();
    showUpTo(PAGE);
    find(".scroll").scrollTop = 0;
  }

  // Of a list too long for paper, every system has the same share.
  function showForPrint() {
    const [onScreen, scrolled] = [body.rows.length, find(".scroll").scrollTop];
    const isWhole = kept.length <= MOST_PRINTED || find(".print-all input").checked;
    const systems = new Map(kept.map((row) => [cell("system", row), 0]));
    const share = isWhole ? Infinity : Math.max(Math.floor(MOST_PRINTED / systems.size), 1);
    body.replaceChildren();
    for (const row of kept) {
      const place = systems.get(cell("system", row)) + 1;
      systems.set(cell("system", row), place);
      if (place <= share) append([row]);
    }
    const parts = [...systems].map(([system, all]) => `${counted(Math.min(all, share))} of ${counted(all)} for ${system}`);
    const remark = `These are each system's first rows: ${parts.join(", ")}. To print them all, tick the box under this list on a screen.`;
    describe("Printed:", body.rows.length < kept.length ? remark : "");
    return () => {
      body.replaceChildren();
      showUpTo(onScreen);
      find(".scroll").scrollTop = scrolled;
    };
  }

  for (const name of shown) {
    const heading = find("thead tr").appendChild(document.createElement("th"));
    heading.scope = "col";
    heading.dataset.column = name;
    heading.appendChild(document.createElement("button")).textContent = name;
  }
  for (const name of ["system", "kind"]) {
    for (const value of values[name].toSorted(collator.compare)) find(`select[name$=${name}]`).add(new Option(value, value));
  }
  find(".more").addEventListener("click", () => showUpTo(body.rows.length + 5 * PAGE));
  return {
    show,
    showForPrint,
    filters: FILTERS.map((name) => root.dataset.prefix + name),
    rows: () => [shown, ...kept.map((row) => shown.map((name) => cell(name, row)))],
    latex: () => joined(latex, codes, kept),
  };
}
