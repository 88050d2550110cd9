"""A phone in a browser test. It counts its taps, and notes all that goes wrong on its pages."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .service import PATIENCE_SECONDS

_COUNT_TAPS = "addEventListener('pointerdown', () => countTap(), true)"
_TOO_WIDE = "() => document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : []"
_TOO_SMALL = """() => [...document.querySelectorAll('button, summary, select, a.button, a.round')]
  .filter((control) => control.checkVisibility({visibilityProperty: true}))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 160))"""
# A word may break after a hyphen, or if it is so long that no phone could hold it.
_BROKEN_OR_CUT = r"""() => {
  const faults = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement;
    if (!node.data.trim() || parent.closest('.unseen, svg, textarea, select')) continue;
    if (!parent.checkVisibility()) continue;
    const note = (fault, box) => faults.push(`${fault} in ${box.outerHTML.slice(0, 120)}`);
    for (const word of node.data.matchAll(/[\p{Script=Latin}\d]+/gu)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (word[0].length <= 16 && range.getClientRects().length > 1) note(`broken: ${word[0]}`, parent);
    }
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    for (let box = parent; box !== document.body; box = box.parentElement) {
      const {overflowX} = getComputedStyle(box), {left, right} = box.getBoundingClientRect();
      if (['auto', 'scroll'].includes(overflowX)) break;
      const holds = overflowX !== 'visible' || box.matches('button, .card, td, th, li, .grow, .player');
      if (holds && (text.left < left - 1 || text.right > right + 1)) note(`cut: ${node.data.trim()}`, box);
    }
  }
  return faults;
}"""
_SERIOUS = """async () => (await axe.run({resultTypes: ['violations'], preload: false})).violations
  .filter(({impact}) => ['serious', 'critical'].includes(impact))
  .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html.slice(0, 99)} ${node.failureSummary}`))"""

expect.set_options(timeout=PATIENCE_SECONDS * 500)


class Phone:
    def __init__(self, browser, service, *, code=None, size=(390, 844), scheme="dark", scale=1, zone=None):
        """It joins with `code`, or the table code; with `code=""` it does not."""
        self.taps = 0
        self.faults = []
        self.context = browser.new_context(
            base_url=service.url,
            viewport={"width": size[0], "height": size[1]},
            color_scheme=scheme,
            device_scale_factor=scale,
            timezone_id=zone,
            has_touch=True,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE_SECONDS * 500)
        self.context.expose_function("countTap", self._count_tap)
        self.context.add_init_script(_COUNT_TAPS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda note: "Content Security" in note.text and self.faults.append(note.text)
        )
        self.page.on("response", lambda answer: answer.status == 500 and self.faults.append(answer.url))
        self.page.on(
            "request",
            lambda sent: sent.url.startswith((service.url, "data:")) or self.faults.append(sent.url),
        )
        self.page.goto("/" if code == "" else f"/join?code={code or service.code}")

    def _count_tap(self):
        self.taps += 1

    def tap(self, name, *, within=None, role="button"):
        """Tap the control with exactly this name, or this pattern. `within` names a group."""
        scope = self.page.get_by_role("group", name=within, exact=True) if within else self.page
        scope.get_by_role(role, name=name if hasattr(name, "pattern") else str(name), exact=True).click()

    def unfold(self, text):
        self.page.locator("summary", has_text=text).first.click()

    def keys(self, *keys):
        """Press keys on the keypad. A number is typed digit by digit."""
        for key in keys:
            for name in str(key) if isinstance(key, int) else [key]:
                self.page.locator(f'#keypad [data-key="{name}"]').click()

    def take_seat(self, name):
        self.page.locator("#who").get_by_role("button", name=name).click()
        expect(self.page.locator("#who")).to_have_count(0)

    def sees(self, text, where="main"):
        expect(self.page.locator(where).first).to_contain_text(text, use_inner_text=True, ignore_case=True)

    def layout_faults(self, name):
        """What sticks out, is broken within a word, is cut short, or is too small to tap.

        `SCREENSHOTS` names a folder for the page's picture.
        """
        self.page.wait_for_load_state()
        if folder := os.environ.get("SCREENSHOTS"):
            is_whole = not self.page.locator("dialog[open]").count()
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=is_whole)
        faults = self.page.evaluate(f"[...({_TOO_WIDE})(), ...({_BROKEN_OR_CUT})(), ...({_TOO_SMALL})()]")
        return [f"{name}: {fault}" for fault in faults]

    def looks_right(self, name):
        """The layout has no fault, and axe-core finds nothing serious."""
        faults = self.layout_faults(name)
        assert not faults, faults
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        violations = self.page.evaluate(_SERIOUS)
        assert not violations, (name, violations)
