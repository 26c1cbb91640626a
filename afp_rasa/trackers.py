"""A tracker store that keeps events in the helpdesk's database, through its server.

The server commits them with the rest of the turn. Where the helpdesk is the whole assistant,
nothing depends on earlier events, so none is kept and the 60th turn costs what the first did.
"""

import asyncio
from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import DEFAULT_SLOT_NAMES
from rasa.shared.core.events import ActionExecuted, SessionStarted
from rasa.shared.core.trackers import DialogueStateTracker

from afp_rasa import gateway, link
from afp_rasa.names import OUR_ACTIONS, SLOT


class Trackers(TrackerStore):
    """The tracker store that endpoints.yml names. It takes no settings."""

    def __init__(self, domain: Any = None, event_broker: Any = None, **_: Any) -> None:
        super().__init__(domain, event_broker)

    async def retrieve(self, sender_id: str) -> DialogueStateTracker:
        return await self._load(sender_id, all_sessions=False)

    async def retrieve_full_tracker(self, conversation_id: str) -> DialogueStateTracker:
        return await self._load(conversation_id, all_sessions=True)

    async def save(self, tracker: DialogueStateTracker) -> None:
        new = list(tracker.events)[getattr(tracker, "stored_events", 0) :]
        if self.event_broker:
            await self._stream_new_events(self.event_broker, new, tracker.sender_id)
        if not self._is_helpdesk_alone():
            await _call("/events/save", tracker.sender_id, events=[e.as_dict() for e in new])
        tracker.stored_events = len(tracker.events)

    async def _load(self, sender: str, *, all_sessions: bool) -> DialogueStateTracker:
        slots = self.domain.slots
        if self._is_helpdesk_alone():
            # A session that is under way spares Rasa the action that starts one.
            begun = [SessionStarted(), ActionExecuted("action_listen")]
            tracker = DialogueStateTracker.from_events(sender, begun, slots)
        else:
            events = await _call("/events/load", sender, all_sessions=all_sessions)
            tracker = DialogueStateTracker.from_dict(sender, events, slots)
        tracker.stored_events = len(tracker.events)
        return tracker

    def _is_helpdesk_alone(self) -> bool:
        """Another slot, form, response or action might depend on older events."""
        slots = {slot.name for slot in self.domain.slots} - DEFAULT_SLOT_NAMES
        actions = {*self.domain.user_actions, *self.domain.form_names, *self.domain.responses}
        return slots <= {SLOT} and actions <= {*OUR_ACTIONS}


async def _call(path: str, sender: str, **fields: Any) -> Any:
    turn = gateway.current_turn.get()
    body = {"sender": sender, "turn": turn and turn["id"], **fields}
    return await asyncio.to_thread(link.call, path, body)
