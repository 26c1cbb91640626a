"""Puts together all that the server does for tickets once they are filed."""

import asyncio
from collections.abc import Mapping

from afp_engine.store.jobs import Jobs
from afp_engine.store.tickets import rows
from afp_server.channels.interface import Background, Context, Herald
from afp_server.settings.tickets import TicketSettings
from afp_server.tickets import signatures
from afp_server.tickets.courier import Courier
from afp_server.tickets.delivery import Delivery, Throttle
from afp_server.tickets.destinations import destination_of
from afp_server.tickets.polling import Poller
from afp_server.tickets.receiver import Receiver
from afp_server.workers import Handler, Worker

AT_ONCE = 4


class TicketService:
    """The `routes` and `background` jobs that deliver tickets and bring replies back."""

    def __init__(
        self, settings: TicketSettings, context: Context, heralds: Mapping[str, Herald]
    ) -> None:
        engine, courier, throttle = context.engine, Courier(context, heralds), Throttle()
        secret = signatures.signing_secret(settings, engine)
        self.routes = [Receiver(engine, context.live, secret).route]
        self.background: list[Background] = []
        self._poller: Poller | None = None
        handlers: dict[str, Handler] = {
            rows.NEWS_JOB: courier.announce,
            rows.LOOKUP_JOB: courier.look_up,
        }
        if destination := destination_of(settings, engine):
            handlers[rows.DELIVERY_JOB] = Delivery(engine, destination, throttle)
        if destination and destination.has_replies:
            self._poller = poller = Poller(engine, context.live, destination, throttle)
            self.background.append(lambda: poller.run(context.locks, settings.poll_seconds))
        outbox = Jobs.outbox(engine)
        workers = [
            Worker(outbox, kind, handle, context.locks, at_once=AT_ONCE)
            for kind, handle in handlers.items()
        ]

        async def work() -> None:
            try:
                async with asyncio.TaskGroup() as group:
                    for worker in workers:
                        group.create_task(worker.run())
            finally:
                if destination:
                    await destination.close()

        self.background.append(work)

    def can_read_replies(self) -> bool:
        return not (self._poller and self._poller.error)
