"""Every page, heading and file that the manual or the code points to exists."""

import re

import pytest

from tests.support import ROOT

MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "benchmarks/data/README.md", *MANUAL]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_paths_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    sources = re.findall(r"`((?:afp_\w+|training|benchmarks)/[\w./-]+)`", prose(page))
    assert broken + [path for path in sources if not (ROOT / path).exists()] == []


def test_the_index_lists_every_page():
    index = (ROOT / "README.md").read_text().partition("## Manual")[2]
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in index] == []


def test_the_pages_that_the_code_names_exist():
    files = [*ROOT.glob("afp_*/**/*.py"), *ROOT.glob("training/*.py"), *ROOT.glob("*.yml")]
    named = {name for file in files for name in re.findall(r"docs/[\w-]+\.md", file.read_text())}
    assert "docs/web.md" in named
    assert [name for name in named if not (ROOT / name).exists()] == []
