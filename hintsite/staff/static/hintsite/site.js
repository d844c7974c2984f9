// A second click would abandon the first answer, which may hold a new key. The server saves once either way.
// The wait ends, because a person can stop a page from loading. A list's action may download, and leave no page.
const WAIT_MS = 5000;
let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.matches("[method=post]:not(#changelist-form)")) return;
  if (event.timeStamp - sentAt < WAIT_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// Reloading the answer to a form, or coming Back to it, opens this address and sends nothing again.
const answer = document.querySelector("[data-reloads-as]");
if (answer) history.replaceState(null, "", answer.dataset.reloadsAs);

// Browsers offer the clipboard only over HTTPS and on loopback.
for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = "Copied";
  });
}
