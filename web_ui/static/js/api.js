// Requests to the companion.

const ATTEMPTS = 3;
const ATTEMPT_MS = 3000;
const PAUSE_MS = 400;

export class Refusal extends Error {
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** `crypto.randomUUID` does not exist on a plain-HTTP page. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Posts JSON, or a file as it is. Only a body with an id is retried, because only that lands once. */
export async function post(url, body, patienceMs = ATTEMPT_MS) {
  const attempts = body.id ? ATTEMPTS : 1;
  for (let attempt = 1; ; attempt++) {
    try {
      return await postOnce(url, body, patienceMs);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (attempt === attempts) {
        throw new Refusal({
          code: "offline",
          message: "Not saved: the table did not answer. Check the Wi-Fi.",
        });
      }
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

async function postOnce(url, body, patienceMs) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  try {
    const content =
      body instanceof Blob
        ? { body }
        : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
    const response = await fetch(url, { method: "POST", signal: giveUp.signal, ...content });
    const answer = response.status === 204 ? {} : await response.json();
    if (response.status === 401) location.assign("/");
    if (!response.ok) throw new Refusal(answer.error);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}
