"""Every link in the manual leads somewhere, and so does every mention of a page in the code."""

import re

import pytest

from tests.docs.pages import Page
from tests.support.processes import ROOT

MANUAL = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("docs/**/*.md"))
PAGES = ["README.md", "CHANGELOG.md", *MANUAL]


def links(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", page.prose) if "://" not in link]


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.path.parent / name if name else page.path
    if not (target.exists() and anchor):
        return target.exists()
    headings = Page(target).headings
    return anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("name", PAGES)
def test_every_link_and_anchor_exists(name):
    page = Page(name)
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


def test_the_index_lists_every_page():
    listed = {(ROOT / "docs" / link).resolve() for link in links(Page("docs/index.md"))}
    assert [name for name in MANUAL if (ROOT / name).resolve() not in listed] == ["docs/index.md"]


def test_every_page_that_the_code_mentions_exists():
    patterns = ["service/**/*.py", "service/**/*.js", "workers/**/*.py", "deploy/*", "*.yml"]
    files = [path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    mentions = re.findall(r"docs/[\w/-]+\.md(?:#[\w-]+)?", text)
    assert mentions
    assert [link for link in mentions if not leads_somewhere(link, Page("README.md"))] == []
