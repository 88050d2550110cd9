// The sheet in which an entry or a counter is put right or a step explained, and the forms that fill in an action.

import { act, contextOf, perform } from "./actions.js";
import { toast } from "./messages.js";

const dialog = document.getElementById("mend");

async function open(url) {
  const response = await fetch(url).catch(() => null);
  if (!response) return toast("The table did not answer. Check the Wi-Fi.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) return toast(page.querySelector("main p")?.textContent ?? "That cannot be changed now.");
  const content = page.body.firstElementChild;
  document.getElementById("mend-title").textContent = content.dataset.title;
  document.getElementById("mend-problem").hidden = true;
  document.getElementById("mend-body").replaceChildren(content);
  if (!dialog.open) dialog.showModal();
}

/** A field's name is the path to its value in the action, as JSON. */
function fill(action, field) {
  const path = JSON.parse(field.name);
  const last = path.pop();
  path.reduce((part, step) => part[step], action)[last] =
    "text" in field.dataset ? field.value : JSON.parse(field.value);
}

function pathOf({ entry, counters, explain }) {
  if (explain) return `explain/${explain}`;
  return entry ? `entries/${entry}` : `counters?${new URLSearchParams({ keys: counters })}`;
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-entry], [data-counters], [data-explain]");
  if (opener && location.pathname !== "/screen")
    open(`/games/${contextOf(opener).game}/${pathOf(opener.dataset)}`);
});

// A part of a picture that acts as a button has no keys of its own.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches("[role=button]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});

function send(form) {
  const action = JSON.parse(form.dataset.fill);
  const changed = [...form.querySelectorAll("[data-was]")].filter(
    (field) => field.value !== field.dataset.was && (field.type !== "radio" || field.checked),
  );
  for (const field of changed) fill(action, field);
  if (!changed.length && "onlyChanges" in form.dataset) dialog.close();
  else perform(form, () => (form.closest(".open-question") ? answer : act)(contextOf(form), action));
}

/** A question goes once it is answered, so what the answer means for the table is shown at once. */
async function answer(context, action) {
  const view = await act(context, action);
  if (view?.recent && !action.at) toast(view.recent.at(-1).text);
  return view;
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.fill) return;
  event.preventDefault();
  send(event.target);
});

document.addEventListener(
  "change",
  ({ target }) => target.form?.hasAttribute("data-one-tap") && send(target.form),
);
