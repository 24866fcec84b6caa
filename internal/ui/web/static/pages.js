// Every page works without this script. It only saves a click or a reload.
"use strict";

for (const input of document.querySelectorAll(".drop input[type=file]")) {
  const form = input.form;
  input.addEventListener("change", () => form.requestSubmit());
  form.addEventListener("dragover", (event) => event.preventDefault());
  form.addEventListener("drop", (event) => {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

for (const link of document.querySelectorAll("header nav a, .tabs a:not([href*='?'])")) {
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
}

// A table that is wider than its place becomes a list, in which each cell says its column's title.
function fitTables() {
  for (const table of document.querySelectorAll(".scroll > table")) {
    table.classList.remove("stacked");
    if (table.offsetWidth <= table.parentElement.clientWidth + 1 || innerWidth > 832) continue;
    const titles = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.innerText.replace(/\s+/g, " ") || cell.textContent);
    for (const cell of table.querySelectorAll("tbody td")) cell.dataset.title = titles[cell.cellIndex] ?? "";
    table.classList.add("stacked");
  }
}
fitTables();
addEventListener("resize", fitTables);

document.getElementById("spot")?.scrollIntoView({ block: "nearest", inline: "center" });

// A part with data-live is fetched again for as long as the server marks it so.
let fetched;
async function refresh() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  if (!document.hidden && !live.contains(document.activeElement)) {
    try {
      const text = await (await fetch(location.origin + location.pathname + location.search)).text();
      const next = new DOMParser().parseFromString(text, "text/html").getElementById(live.id);
      if (next && next.outerHTML !== fetched) {
        fetched = next.outerHTML;
        live.replaceWith(next);
        fitTables();
      }
    } catch {
      // The server may be back at the next try.
    }
  }
  setTimeout(refresh, 1500);
}
setTimeout(refresh, 700);
