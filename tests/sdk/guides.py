"""Prepares a folder for a guide whose commands run an example from the checkout."""

import shutil

from tests.docs.pages import Page
from tests.support.needs import need
from tests.support.processes import ROOT


def guide_in(folder, name):
    for tool in ("curl", "jq", "openssl"):
        need(shutil.which(tool), f"{tool} is not on PATH")
    shutil.copytree(ROOT / "openapi/examples", folder / "openapi/examples")
    return Page(f"docs/guides/{name}.md")
