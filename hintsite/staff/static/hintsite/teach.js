// Preview's buttons put a message into one of the form's two lists of examples, and take it out of the other.
document.addEventListener("click", ({ target: button }) => {
  if (!button.dataset.teach) return;
  const row = button.closest("tr");
  const example = row.dataset.message.trim().replace(/\s+/g, " ");
  for (const each of row.querySelectorAll("[data-teach]")) {
    const list = document.getElementById(each.dataset.teach);
    const others = list.value.split("\n").filter((line) => line.trim() && line.trim() !== example);
    list.value = (each === button ? [...others, example] : others).join("\n");
    each.setAttribute("aria-pressed", each === button);
  }
  document.getElementById("taught").hidden = false;
});

// A preview answers a POST. Without this, Back would lead to the browser's page about resending a form.
history.replaceState(null, "", location.href);
