// The transcript lives only in this page. Text goes in as text nodes, never as markup.
"use strict";

const RECENT_MESSAGES_READ = 10;
const DOUBLE_CLICK_MS = 600;
const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const REACTIONS = { "Use the feature": "used", Dismiss: "dismissed" };

const byId = (id) => document.getElementById(id);
const log = byId("log");
const input = byId("message");
let recentMessages = [];
let queue = Promise.resolve();

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function buttons(labels, onClick) {
  const button = (label) => Object.assign(element("button", "", label), { onclick: () => onClick(label) });
  return element("div", "buttons", ...labels.map(button));
}

function show(...nodes) {
  log.append(...nodes);
  log.scrollTop = log.scrollHeight;
}

// One action at a time, so that answers appear in the order of their messages.
function inOrder(action) {
  queue = queue.then(action).catch((error) => show(element("p", "problem", error.message)));
}

async function post(action, body = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": byId("composer").csrfmiddlewaretoken.value };
  const response = await fetch(action, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => null);
  if (response?.status === 403) throw new Error("Your session has ended. Reload the page to log in.");
  const answer = await response?.json().catch(() => null);
  if (!answer) throw new Error("The service did not answer. Try again.");
  if (answer.error) throw new Error([answer.error.field, answer.error.message].filter(Boolean).join(": "));
  showSaved(answer.saved);
  return answer;
}

function showSaved(saved) {
  const item = ({ text, category }) => element("li", "", element("span", "", text), element("small", "", category));
  byId("saved").replaceChildren(...saved.map(item));
}

function switches() {
  const chosen = new FormData(byId("switches"));
  const attributes = [...chosen].filter(([name, value]) => name.startsWith("attribute:") && value.trim());
  return {
    attributes: Object.fromEntries(attributes.map(([name, value]) => [name.replace("attribute:", ""), value])),
    is_group: chosen.has("is_group"),
    private: chosen.has("private"),
    detect: chosen.has("detect"),
    time_zone: TIME_ZONE,
    connected_services: Object.fromEntries(chosen.getAll("service").map((service) => [service, true])),
    classification: { intent: chosen.get("intent") },
    active_miniapp: chosen.get("miniapp"),
  };
}

// Only the next message can answer a question, so its buttons go once that is sent.
function closeQuestions() {
  log.querySelectorAll(".question :is(.buttons, .editor)").forEach((controls) => controls.remove());
}

function say(message) {
  const settings = switches();
  inOrder(async () => {
    show(element("div", "bubble mine", message));
    const answer = await post("say", { message, recent_messages: recentMessages, ...settings }).catch((error) => {
      input.value ||= message;
      throw error;
    });
    recentMessages = [...recentMessages, message].slice(-RECENT_MESSAGES_READ);
    if (!(settings.is_group || settings.private)) closeQuestions();
    if (!answer.handled) show(element("div", "bubble stand-in", answer.is_english ? "Your assistant's own reply goes here." : "…"));
    show(...answer.bubbles.map(bubble), explanation(answer.why));
  });
}

function explanation({ reason, summary, details }) {
  const verdict = element("p", "", element("code", "", reason), " ", summary);
  return element("div", "why", verdict, ...details.map((detail) => element("p", "", detail)));
}

function bubble({ text, hint_id, options, question_id, proposal }) {
  const node = element("div", "bubble theirs", text);
  if (hint_id) {
    node.classList.add("hint");
    node.append(buttons(Object.keys(REACTIONS), (label) => react(node, hint_id, REACTIONS[label])));
  } else if (options) {
    node.classList.add("question");
    const press = (label) => (label === options.edit ? edit(node, label, proposal) : reply(node, label, question_id));
    node.append(buttons(Object.values(options), press));
  }
  return node;
}

// Acts for the controls in a bubble, unless an earlier click has already removed them.
function whileOpen(node, action) {
  inOrder(async () => {
    if (node.querySelector(".buttons")) await action();
  });
}

function showAnswer(label, answer) {
  closeQuestions();
  show(element("div", "bubble mine", label), ...answer.bubbles.map(bubble));
  input.focus({ preventScroll: true });
  // The next question's buttons appear under the pointer, where the second half of a double click would land.
  for (const button of log.querySelectorAll(".question .buttons button")) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), DOUBLE_CLICK_MS);
  }
}

function reply(node, label, question_id) {
  // If the answer is lost, the next click is a retry of this one.
  node.dataset.messageId ??= Math.random();
  const answer = { message: label, message_id: node.dataset.messageId, question_id, time_zone: TIME_ZONE };
  whileOpen(node, async () => showAnswer(label, await post("answer", answer)));
}

function react(node, hint_id, type) {
  whileOpen(node, async () => {
    await post("react", { hint_id, type });
    node.querySelector(".buttons").replaceWith(element("small", "", "Reported as ", element("code", "", type)));
  });
}

function edit(node, label, proposal) {
  const form = byId("editor").content.firstElementChild.cloneNode(true);
  const options = node.querySelector(".buttons");
  const shown = { ...proposal, expires_at: proposal.expires_at && new Date(proposal.expires_at).toLocaleDateString("sv") };
  for (const field of form.querySelectorAll("[name]")) field.value = shown[field.name] ?? "";
  form.onreset = () => form.replaceWith(options);
  form.onsubmit = (event) => {
    event.preventDefault();
    const changes = Object.fromEntries([...new FormData(form)].filter(([name, value]) => value !== (shown[name] ?? "")));
    changes.expires_at &&= new Date(`${changes.expires_at}T23:59:59`).toISOString();
    whileOpen(node, async () => showAnswer(label, await post(`edit/${proposal.id}`, { ...changes, time_zone: TIME_ZONE })));
  };
  options.replaceWith(form);
  form.scrollIntoView({ block: "nearest" });
  form.elements.value.select();
}

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  say(input.value);
  input.value = "";
};

byId("switches").onsubmit = (event) => event.preventDefault();

for (const suggestion of byId("suggestions").children) suggestion.onclick = () => say(suggestion.textContent);

byId("own-page").onclick = () => inOrder(async () => location.assign((await post("link")).url));

byId("reset").onclick = () =>
  inOrder(async () => {
    await post("reset");
    recentMessages = [];
    byId("switches").reset();
    log.replaceChildren(log.firstElementChild);
  });

showSaved(JSON.parse(byId("saved-at-load").textContent));
