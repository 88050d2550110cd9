// Sends what a control asks for, and deals with the table's answer.

import { newId, post, Refusal } from "./api.js";
import { ask, toast } from "./messages.js";

/** The game and the prompt on the screen where `element` is. */
export function contextOf(element) {
  const { game, prompt } = element.closest("[data-game]")?.dataset ?? {};
  return { game, prompt: element.closest("[data-any-prompt]") ? null : prompt };
}

/** Submits an action, asking first where the table wants a confirmation. Null if the player backs out. */
export async function act({ game, prompt }, action) {
  const body = { id: newId(), prompt, ...action };
  const url = `/api/games/${game}/actions`;
  try {
    return await post(url, body);
  } catch (error) {
    const { code, overridable, dropped, changes } = error.problem ?? {};
    if (code === "needs-confirmation") {
      const lists = { "These entries would go too:": dropped, "These would change:": changes };
      const verb = action.type === "undo" ? "Undo" : "Correct";
      return (await ask(`${verb} an earlier entry?`, `${verb} it`, lists))
        ? post(url, { ...body, confirm: true })
        : null;
    }
    if (overridable) {
      return (await ask(error.message, "The table says it’s fine"))
        ? post(url, { ...body, override: true })
        : null;
    }
    throw error;
  }
}

/** Runs a request for a control: once at a time, with a refusal shown and `data-then` followed. */
export async function perform(element, request) {
  if (element.getAttribute("aria-busy") === "true") return;
  const next = element.closest("[data-then]")?.dataset.then;
  element.setAttribute("aria-busy", "true");
  try {
    if ((await request()) && !("stay" in element.dataset)) showResult(next);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  } finally {
    element.removeAttribute("aria-busy");
  }
}

/** A page that follows the stream updates itself; any other has to be loaded again. */
export function showResult(next) {
  if (next) location.assign(next);
  else if (!document.querySelector("[data-follow]")) location.reload();
}
