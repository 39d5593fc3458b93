// The address holds the chosen metric and filters, so that Back, a reload and a link all agree.
const every = (selector, root = document) => [...root.querySelectorAll(selector)];
const controls = every("select[name], input[name]");
const browsers = new Map(every(".browser").map((root) => [root, browserIn(root)]));

function showMetric(metric) {
  for (const views of every(".views")) {
    const before = new Map(every(":scope > :not([hidden]) details", views).map((table) => [table.dataset.table, table]));
    for (const table of every(":scope > [hidden] details", views)) {
      const { open, className } = before.get(table.dataset.table) ?? table;
      Object.assign(table, { open, className });
    }
  }
  for (const view of every("[data-metric]")) view.hidden = view.dataset.metric !== metric;
}

function showAddress() {
  const address = new URLSearchParams(location.search);
  for (const control of controls) {
    const wanted = address.get(control.name) ?? "";
    if (control.value !== wanted) control.value = wanted;
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
  const metric = document.querySelector("#metric select")?.value;
  showMetric(metric);
  for (const browser of browsers.values()) browser.show(address, metric);
}

function choose(changes) {
  const address = new URL(location);
  const isTyping = Object.keys(changes).every((name) => name.endsWith("search") && address.searchParams.has(name));
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history[isTyping ? "replaceState" : "pushState"](null, "", address);
  showAddress();
}

function showExamples(link) {
  const wanted = new URL(link.href).searchParams;
  const list = document.getElementById("mistakes");
  choose(Object.fromEntries(browsers.get(list).filters.map((name) => [name, wanted.get(name)])));
  list.querySelector(".scroll").focus({ preventScroll: true });
  list.scrollIntoView();
}

function copy(button) {
  const quote = button.closest(".quotable").querySelector("blockquote");
  getSelection().selectAllChildren(quote);
  navigator.clipboard?.writeText(quote.textContent).then(() => (button.textContent = "Copied"), () => {});
}

function markHiddenColumns(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  box.parentNode.classList.toggle("is-wider", hidden > 1);
  box.parentNode.classList.toggle("has-more-left", box.scrollLeft > 1);
  box.parentNode.classList.toggle("has-more-right", hidden - box.scrollLeft > 1);
}

function showForPrint() {
  const folded = every("details:not([open])");
  for (const details of folded) details.open = true;
  const undoings = [...browsers.values()].map((browser) => browser.showForPrint());
  const undo = () => {
    for (const details of folded) details.open = false;
    for (const undoing of undoings) undoing();
  };
  addEventListener("afterprint", undo, { once: true });
}

for (const control of controls) control.addEventListener("input", () => choose({ [control.name]: control.value }));
for (const box of every(".scroll")) {
  // In the next frame, since the hint that it shows moves what is observed.
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => markHiddenColumns(box)));
  for (const part of [box, box.firstElementChild]) sizes.observe(part);
  box.addEventListener("scroll", () => markHiddenColumns(box));
}
document.addEventListener("click", (event) => {
  const { target } = event;
  const list = target.closest(".browser");
  const heading = target.closest(".browser th");
  if (heading) {
    choose({ [`${list.dataset.prefix}sort`]: (heading.ariaSort === "ascending" ? "-" : "") + heading.textContent });
  } else if (target.matches(".browser td a") && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showExamples(target);
  } else if (target.matches("[data-clear]")) {
    choose(Object.fromEntries(browsers.get(list).filters.map((name) => [name, ""])));
  } else if (target.matches("[data-save]")) save(target, browsers);
  else if (target.matches("[data-rest]")) target.closest("details").classList.add("is-whole");
  else if (target.matches("[data-copy]")) copy(target);
});
addEventListener("popstate", showAddress);
addEventListener("pageshow", showAddress);
addEventListener("beforeprint", showForPrint);
showAddress();
