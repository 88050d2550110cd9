// Match the table. Only what was changed is sent, so that an entry made meanwhile on another phone stands.

import { act, contextOf, perform } from "./actions.js";
import { fieldValue } from "./forms.js";

const form = document.getElementById("match");
const isChanged = (field) => field.value !== field.dataset.was;

form.onchange = ({ target }) => target.closest(".setting").classList.toggle("changed", isChanged(target));
form.onsubmit = (event) => {
  event.preventDefault();
  const changed = [...form.querySelectorAll("[data-was]")].filter(isChanged);
  const values = Object.fromEntries(changed.map((field) => [field.name, fieldValue(field)]));
  perform(form, () => !changed.length || act(contextOf(form), { type: "adjust", values }));
};
