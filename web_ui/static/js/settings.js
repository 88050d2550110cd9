// Keeps the settings page up to date, also with what another phone saves. What has been typed stays.

import { morphRegion } from "./morph.js";

const POLL_MS = 1000;

const sent = new WeakMap(); // what each field held when its form was last sent

/** A saved password goes only to the address and the user for which it was typed. */
function tellOfPassword(form) {
  const { password } = form.elements;
  if (!password?.placeholder) return;
  const isMoved = [...form.querySelectorAll("[data-login]")].some((each) => each.value !== each.defaultValue);
  password.placeholder = isMoved ? "Type it again" : "Unchanged";
}

/** The `saved` form takes the values as they were stored: a pasted address is split over its fields. */
async function poll(saved) {
  const response = document.hidden ? null : await fetch("/settings");
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-polled]")) {
    morphRegion(part, page.getElementById(part.id) ?? part.cloneNode(true));
  }
  for (const field of document.querySelectorAll("main input")) {
    const fresh = page.querySelector(`[data-post="${field.form.dataset.post}"] [name="${field.name}"]`);
    if (!fresh) continue;
    const untouched = field.form === saved ? sent.get(field) : field.defaultValue;
    if (field.value === untouched && field.value !== fresh.defaultValue) field.value = fresh.defaultValue;
    if (field.defaultValue !== fresh.defaultValue) field.defaultValue = fresh.defaultValue;
    field.placeholder = fresh.placeholder;
  }
  document.querySelectorAll("main form").forEach(tellOfPassword);
}

function keepPolling() {
  // A failure needs no word: renaming the hotspot takes the network away for a while.
  const again = () => setTimeout(keepPolling, POLL_MS);
  poll().then(again, again);
}

document.addEventListener("input", ({ target }) => tellOfPassword(target.form));
document.addEventListener("submit", ({ target }) => {
  for (const field of target.elements) sent.set(field, field.value);
});
document.addEventListener("saved", ({ target }) => poll(target).catch(() => {}));
setTimeout(keepPolling, POLL_MS);
