"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Each panel shows its view that has the choice, and that keeps most of its other menus as they are.
function choose(section, name, value, settled = []) {
  const moved = new Map();
  for (const panel of all(".panel", section)) {
    const menus = all("select", panel);
    const views = all(".view", panel).map((view) => [view, JSON.parse(view.dataset.choices)]);
    const kept = ([, choices]) => menus.filter((menu) => choices[menu.name] === menu.value).length;
    const [best] = views.filter(([, choices]) => choices[name] === value).sort((a, b) => kept(b) - kept(a));
    if (!best || settled.some(([other, chosen]) => (best[1][other] ?? chosen) !== chosen)) continue;
    for (const [view] of views) view.hidden = view !== best[0];
    for (const menu of menus) {
      if (menu.name !== name && menu.value !== best[1][menu.name]) moved.set(menu.name, best[1][menu.name]);
      menu.value = best[1][menu.name];
    }
  }
  for (const other of moved) choose(section, ...other, [...settled, [name, value]]);
}

function slide(slider) {
  const table = slider.closest(".table");
  const rows = all("tbody tr", table);
  rows.forEach((row, place) => row.classList.toggle("picked", place === slider.valueAsNumber));
  const figures = all("th", table).map((heading, column) => {
    const figure = made("div");
    figure.append(made("dt", { textContent: heading.textContent }), made("dd"));
    figure.lastChild.append(...rows[slider.value].cells[column].cloneNode(true).childNodes);
    return figure;
  });
  slider.ariaValueText = figures[0].lastChild.textContent;
  table.querySelector(".stats").replaceChildren(...figures);
}

function copy(button) {
  // A spreadsheet would run a name that starts like a formula, and join cells after a quote.
  const text = (cell) => cell.textContent.replace(/\s+/g, " ").trim().replace(/^["=+@-]/, "'$&");
  const lines = all("tr", button.closest(".table")).map((row) => [...row.cells].map(text).join("\t"));
  // A notebook's frame may not use navigator.clipboard.
  const fill = (event) => (event.clipboardData.setData("text/plain", lines.join("\n")), event.preventDefault());
  document.addEventListener("copy", fill, { once: true });
  button.textContent = document.execCommand("copy") ? "Copied" : "Select the table to copy it";
}

function figuresAt(plot, event) {
  const box = plot.getBoundingClientRect();
  const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  if (plot.dataset.grid) {
    const { columns, rows, percents } = JSON.parse(plot.dataset.grid);
    const [column, row] = [Math.floor(x * columns.length), Math.floor(y * rows.length)];
    const percent = percents[row]?.[column];
    return percent !== undefined && `${columns[column]}, ${rows[row]}: ${percent === null ? "no data" : `${percent}%`}`;
  }
  const distance = (tip) => Math.hypot((tip[0] / 1000 - x) * box.width, (tip[1] / 1000 - y) * box.height);
  const [nearest] = JSON.parse(plot.dataset.tips).sort((a, b) => distance(a) - distance(b));
  return nearest && distance(nearest) < 40 && nearest[2];
}

const tip = document.body.appendChild(made("div", { className: "tip", hidden: true }));

function point(event) {
  const plot = event.target.closest?.(".plot");
  tip.textContent = (plot && figuresAt(plot, event)) || "";
  tip.hidden = !tip.textContent;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${event.clientY - tip.offsetHeight - 10}px`;
}

for (const type of ["pointermove", "pointerdown", "scroll"]) document.addEventListener(type, point);
for (const button of all("button")) button.addEventListener("click", () => copy(button));
// In a notebook's frame, a link to a section would load the notebook's own address.
for (const link of all("a")) {
  link.addEventListener("click", (event) => (event.preventDefault(), all(link.hash)[0].scrollIntoView()));
}
for (const menu of all("select")) {
  menu.addEventListener("change", () => {
    const top = menu.getBoundingClientRect().top;
    choose(menu.closest("section"), menu.name, menu.value);
    // Panels above may have changed height; the menu stays under the pointer.
    scrollBy(0, menu.getBoundingClientRect().top - top);
  });
}
for (const slider of all(".slider input")) {
  slider.value = all("tbody tr", slider.closest(".table")).findIndex((row) => row.matches(".marked"));
  slider.addEventListener("input", () => slide(slider));
  slide(slider);
}
addEventListener("beforeprint", () => {
  const folded = all("details:not([open])");
  for (const fold of folded) fold.open = true;
  addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), { once: true });
});
