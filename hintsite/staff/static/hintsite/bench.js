// Enter tries the message, as in a chat. Shift+Enter starts a new line.
document.getElementById("id_message").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

// So that Back leads to the bench, and not to the browser's page about resending a form.
history.replaceState(null, "", location.href);
