"""What tests need beyond the light install of `make test`, and how they say so."""

import pytest

MARKS = {"redis", "processes", "browser", "toolchain"}

# A test that uses one of these fixtures, directly or through another fixture, gets the mark.
MARK_OF_FIXTURE = {"real_redis": "redis", "server": "processes", "browser": "browser"}

# These import a package that `make test` does not install. Where the package is missing they are
# not collected. Otherwise all their tests get the mark.
PACKAGE_AND_MARK_OF_PATH = {
    "ai/test_solve.py": ("numba", "toolchain"),
    "ai/test_solve_house_rules.py": ("numba", "toolchain"),
    "ai/test_solve_scoring.py": ("numba", "toolchain"),
    "ai/test_training.py": ("numba", "toolchain"),
    "api/test_schemathesis.py": ("schemathesis", "toolchain"),
    "sdk/test_agent_tools.py": ("fastmcp", "toolchain"),
    "sdk/test_docs_page.py": ("playwright", "browser"),
    "web": ("playwright", "browser"),
}

# The parameters of a fixture that runs its tests on each kind of store.
STORES = ["fakeredis", pytest.param("redis", marks=pytest.mark.redis)]


def need(found, reason):
    """Return `found`, or skip the test if it is false. CI allows no skip."""
    if not found:
        pytest.skip(reason)
    return found
