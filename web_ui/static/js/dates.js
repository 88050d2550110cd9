// Dates are stored in UTC, and shown as they were on the phone's own calendar.
for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "medium", ...("withTime" in time.dataset && { timeStyle: "short" }) };
  time.textContent = new Date(time.dateTime).toLocaleString("en-GB", style);
}

// The rig's clock may be wrong, so it is the phone that knows that a game cannot have been played yet.
for (const input of document.querySelectorAll("input[type=date]")) {
  input.max = new Date().toLocaleDateString("sv"); // as YYYY-MM-DD
}
