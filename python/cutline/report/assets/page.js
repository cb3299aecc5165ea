"use strict";

const FONT = { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#4a5563" };
const AXIS = { automargin: true, fixedrange: true, zeroline: false, ticks: "", gridcolor: "#eceff3" };
const CONFIG = {
  // The mode bar would offer to send the chart to Plotly's servers.
  displayModeBar: false,
  // A name may hold dollar signs.
  typesetMath: false,
  responsive: true,
  showTips: false,
};

function themed(layout) {
  const axis = (own) => ({ ...AXIS, ...own, title: { standoff: 10, font: FONT, ...own.title } });
  return {
    font: FONT,
    margin: { l: 8, r: 12, t: 8, b: 8, pad: 4 },
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
    hoverlabel: { bgcolor: "#fff", bordercolor: "#c9d0d9", font: { ...FONT, color: "#1b2430" } },
    hovermode: "closest",
    dragmode: false,
    ...layout,
    xaxis: axis(layout.xaxis),
    yaxis: axis(layout.yaxis),
  };
}

// A hidden chart has no width, so each is drawn when its view is first shown.
async function drawShown() {
  for (const chart of document.querySelectorAll(".view:not([hidden]) .chart")) {
    if (chart.data) {
      Plotly.Plots.resize(chart);
      continue;
    }
    const { traces, layout } = JSON.parse(chart.nextElementSibling.textContent);
    await Plotly.newPlot(chart, traces, themed(layout), CONFIG);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

function choose(changed) {
  const top = changed.getBoundingClientRect().top;
  for (const menu of changed.closest("section").querySelectorAll("select")) {
    const position = [...menu.options].findIndex((option) => option.value === changed.value);
    if (menu.name !== changed.name || position < 0) continue;
    menu.selectedIndex = position;
    const views = menu.closest(".panel").querySelectorAll(".view");
    views.forEach((view, index) => (view.hidden = index !== position));
  }
  // Panels above may have changed height; the menu stays under the pointer.
  scrollBy(0, changed.getBoundingClientRect().top - top);
  drawShown();
}

document.addEventListener("change", (event) => choose(event.target));
drawShown();
