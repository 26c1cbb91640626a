"""The custom action. The server takes the step; this only carries the call there."""

import asyncio
import logging
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import FollowupAction
from rasa_sdk.executor import CollectingDispatcher

from afp_rasa import link
from afp_rasa.names import ACTION

logger = logging.getLogger(__name__)

# The owner's own wording is in the server, which is what has failed.
APOLOGY = "Sorry, something went wrong on my side. Please try that again."


class HelpdeskAction(Action):
    """Asks the server for the helpdesk's step, and apologises if the server is away."""

    def name(self) -> str:
        return ACTION

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        try:
            result = await asyncio.to_thread(link.call, "/step", tracker.current_state())
        except link.ServerUnavailable as error:
            logger.error("%s", error)
            dispatcher.utter_message(text=APOLOGY)
            return [FollowupAction("action_listen")]
        for response in result["responses"]:
            dispatcher.utter_message(**response)
        return list(result["events"])
