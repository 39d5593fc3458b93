// The address holds the chosen metric and filters, so that Back, a reload and a link all agree.
const every = (selector) => [...document.querySelectorAll(selector)];
const controls = every("select[name], input[name]");
const mistakes = every("#mistakes").map(mistakesIn)[0];

function showAddress() {
  const address = new URLSearchParams(location.search);
  const state = { sort: address.get("sort") ?? "" };
  for (const control of controls) {
    const wanted = address.get(control.name) ?? "";
    if (control.value !== wanted) control.value = wanted;
    if (control.selectedIndex < 0) control.selectedIndex = 0;
    state[control.name] = control.value;
  }
  for (const view of every("[data-metric]")) view.hidden = view.dataset.metric !== state.metric;
  mistakes?.show(state);
}

function choose(name, value) {
  const address = new URL(location);
  const isTyping = name === "search" && address.searchParams.has(name);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history[isTyping ? "replaceState" : "pushState"](null, "", address);
  showAddress();
}

function showRest(button) {
  const details = button.closest("details");
  const rest = details.querySelector("script");
  const body = details.querySelector("tbody");
  for (const row of JSON.parse(rest.textContent)) {
    const line = body.appendChild(document.createElement("tr"));
    for (const cell of row) Object.assign(line.insertCell(), { textContent: cell, className: cell.length > 45 ? "long" : "" });
  }
  rest.remove();
  button.remove();
}

function copy(button) {
  const quote = button.closest(".quotable").querySelector("blockquote");
  getSelection().selectAllChildren(quote);
  navigator.clipboard?.writeText(quote.textContent).then(() => (button.textContent = "Copied"), () => {});
}

for (const control of controls) control.addEventListener("input", () => choose(control.name, control.value));
document.addEventListener("click", ({ target }) => {
  const heading = target.closest("#mistakes th");
  if (heading) choose("sort", (heading.ariaSort === "ascending" ? "-" : "") + heading.textContent);
  else if (target.matches("[data-save]")) save(target, mistakes);
  else if (target.matches("[data-rest]")) showRest(target);
  else if (target.matches("[data-copy]")) copy(target);
});
addEventListener("popstate", showAddress);
addEventListener("pageshow", showAddress);
addEventListener("beforeprint", () => {
  const folded = every("details:not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
showAddress();
