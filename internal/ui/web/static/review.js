// Review works without this script. It ties each field to its box, and remembers who signs.
"use strict";

const beside = matchMedia("(min-width: 66rem)");
for (const input of document.querySelectorAll("[data-box]")) {
  const box = document.getElementById(input.dataset.box);
  input.addEventListener("focus", () => {
    box?.classList.add("chosen");
    if (beside.matches) box?.scrollIntoView({ block: "nearest" });
  });
  input.addEventListener("blur", () => box?.classList.remove("chosen"));
  box?.addEventListener("click", () => input.focus());
}

const names = document.querySelectorAll("[name=by]");
for (const input of names) {
  input.value ||= localStorage.getItem("by") ?? "";
  input.addEventListener("input", () => {
    localStorage.setItem("by", input.value);
    for (const other of names) if (other !== input) other.value = input.value;
  });
}
