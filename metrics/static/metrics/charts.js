// Draws each chart from the figure inside it, and again when the theme or the choice of lines changes.

const OPTIONS = { displayModeBar: false, responsive: true };
const VARIABLE = /^var\((--[\w-]+)\)$/;

const charts = [...document.querySelectorAll(".chart")].map((element) => ({ element, json: element.textContent }));

function drawAll() {
  const theme = getComputedStyle(document.body);
  const fillIn = (key, value) =>
    /color$|^family$/.test(key) && VARIABLE.test(value) ? theme.getPropertyValue(VARIABLE.exec(value)[1]).trim() : value;
  const hidden = [...document.querySelectorAll(".legend input:not(:checked)")].map((box) => Number(box.value));
  for (const { element, json } of charts) {
    const { data, layout } = JSON.parse(json, fillIn);
    for (const trace of data) trace.visible = !hidden.includes(trace.meta);
    // Left to itself, Plotly gives an axis of rates with nothing above 0 a range that no rate can have.
    if (layout.yaxis.tickformat === "~%" && !data.some((trace) => trace.visible && !trace.yaxis && trace.y.some(Boolean))) {
      layout.yaxis.range = [0, 1];
    }
    Plotly.react(element, data, layout, OPTIONS);
  }
}

drawAll();
document.querySelector(".legend")?.addEventListener("change", drawAll);
new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["data-theme"] });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
