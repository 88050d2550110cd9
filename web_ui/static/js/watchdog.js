// Loads the page again if one of its scripts did not arrive. Without it, the page would look alive and be frozen.
// It is written into each page, so that it cannot itself go missing.
{
  const FAILURES = "failed-loads";
  const PATIENCE_MS = 20000;
  const FIRST_PAUSE_MS = 1000;
  const LONGEST_PAUSE_MS = 60000;
  let hasFailed = false;

  // A reload with the table out of reach would leave the browser's error page, which never tries again.
  const reloadOnceReachable = () =>
    fetch("/api/health").then(
      () => location.reload(),
      () => setTimeout(reloadOnceReachable, FIRST_PAUSE_MS),
    );

  const fail = () => {
    if (hasFailed) return;
    hasFailed = true;
    document.documentElement.classList.add("half-loaded");
    const earlier = Number(sessionStorage.getItem(FAILURES));
    sessionStorage.setItem(FAILURES, earlier + 1);
    setTimeout(reloadOnceReachable, Math.min(FIRST_PAUSE_MS * 2 ** earlier, LONGEST_PAUSE_MS));
  };

  const overdue = setTimeout(fail, PATIENCE_MS);
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && fail(), true);
  addEventListener("DOMContentLoaded", () => {
    clearTimeout(overdue);
    if (!hasFailed) sessionStorage.removeItem(FAILURES);
  });
}
