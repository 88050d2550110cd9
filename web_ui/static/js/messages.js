// The toast and the yes-or-no question. All text goes in as text, never as markup.

const TOAST_MS = 6000;
let toastTimer;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function toast(text) {
  const box = document.getElementById("toast");
  box.hidden = false;
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    box.hidden = true;
  }, TOAST_MS);
}

/** `lists` maps a heading to its lines. */
export function ask(question, yes, lists = {}) {
  const dialog = document.getElementById("question");
  document.getElementById("question-text").textContent = question;
  document.getElementById("question-yes").textContent = yes;
  const sections = Object.entries(lists)
    .filter(([, lines]) => lines.length)
    .map(([heading, lines]) => {
      const list = element("ul", {}, ...lines.map((line) => element("li", {}, line)));
      return element("div", {}, element("p", { className: "hint" }, heading), list);
    });
  document.getElementById("question-details").replaceChildren(...sections);
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Asks the question in a control's data-ask, if it has one. */
export async function agrees({ dataset }) {
  return !dataset.ask || ask(dataset.ask, "Yes");
}
