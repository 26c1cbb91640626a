import asyncio
import contextlib

import pytest

from tests.handoff.connectors.calling import Bot
from tests.handoff.stand_ins.jira import Jira
from tests.handoff.stand_ins.servicenow import ServiceNow
from tests.handoff.stand_ins.zendesk import Zendesk


@pytest.fixture(params=[Zendesk, Jira, ServiceNow])
def desk(request):
    with contextlib.closing(request.param()) as desk:
        yield desk
    assert desk.faults == []


@pytest.fixture
def make_bot(desk):
    with asyncio.Runner() as runner, contextlib.ExitStack() as stack:

        def make(timeout=10, environment=None, **variables):
            bot = Bot(runner, (environment or desk.environment) | variables, timeout)
            stack.callback(lambda: runner.run(bot.connector.close()))
            return bot

        yield make


@pytest.fixture
def bot(make_bot):
    return make_bot()
