import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_between_the_docs_leads_somewhere():
    links = [
        (page.parent / (path or page.name), anchor)
        for page in [ROOT / "README.md", *ROOT.glob("*docs/**/*.md"), *ROOT.glob("companion/games/*/help.md")]
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    assert links
    assert [
        link for link in links if not link[0].exists() or (link[1] and link[1] not in anchors(link[0]))
    ] == []
