// Shows a reply as the user would read it, while it is typed. The server has the last word on placeholders.
"use strict";

{
  const field = document.getElementById("id_text");
  const values = new Map(Object.entries(JSON.parse(document.getElementById("example-values").textContent)));

  const filled = (piece) => {
    if (piece === "{{" || piece === "}}") return piece[0];
    if (!/^[{}]/.test(piece)) return piece;
    const unknown = Object.assign(document.createElement("span"), { className: "lost", textContent: piece });
    return values.get(piece.slice(1, -1)) ?? unknown;
  };
  const showExample = () =>
    document.getElementById("example").replaceChildren(...field.value.split(/({{|}}|{[^{}]*}|[{}])/).map(filled));

  field.addEventListener("input", showExample);
  addEventListener("pageshow", showExample);
}
