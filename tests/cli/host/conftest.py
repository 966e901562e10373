from contextlib import nullcontext

import pytest
from click.testing import CliRunner
from structlog.testing import capture_logs

from greed.cli.host import store
from greed.cli.main import main


@pytest.fixture
def run(stack, monkeypatch):
    """Run a command in this process, on the stack's store."""
    monkeypatch.setattr(store, "opened_service", lambda *_, **__: nullcontext(stack.service))
    monkeypatch.setattr(store, "configure_logs", lambda _: None)
    monkeypatch.setattr(store, "clean_up_when_stopped", lambda: None)
    stack.service.rebuilder.build()

    def invoke(*arguments, answer=None):
        with capture_logs():
            return CliRunner().invoke(main, arguments, input=answer, catch_exceptions=False)

    return invoke
