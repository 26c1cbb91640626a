"""Calls to Slack's Web API. The outbox does the retrying."""

import contextlib
import logging
from collections.abc import Awaitable
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from afp_server.channels.chat_apps.relay import Call
from afp_server.channels.slack.blocks import plainer
from afp_server.channels.slack.outlet import SlackOutlet
from afp_server.channels.slack.uploads import Uploads
from afp_server.project.knowledge import LiveDesk
from afp_server.retries import retrying
from afp_server.settings.slack import SlackSettings
from afp_server.workers import Refused, Retry

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
# Slack refuses a file that it is still processing with the same error as any faulty block, so
# retry.
_UNTIL_PROCESSED = retrying(attempts=4, first_wait=0.75, longest_wait=3)
_BAD_BLOCKS = (
    "invalid_blocks",
    "invalid_blocks_format",
    "invalid_attachments",
    "msg_blocks_too_long",
)
# Errors that are worth a retry: faults at Slack's end, and those that a new token mends.
_MAY_PASS = {
    "ratelimited", "rate_limited", "internal_error", "fatal_error", "service_unavailable",
    "request_timeout", "team_added_to_org", "invalid_auth", "not_authed", "token_revoked",
    "token_expired", "account_inactive", "missing_scope", "not_allowed_token_type",
}  # fmt: skip


class _BadBlocksError(Refused):
    """Slack refused the message's blocks, and may accept simpler ones."""


class WebApi:
    """Posts and updates messages, uploads their pictures, and looks up users' addresses."""

    def __init__(self, settings: SlackSettings, live: LiveDesk) -> None:
        self.client = AsyncWebClient(
            settings.token, base_url=settings.api_url, timeout=TIMEOUT_SECONDS, retry_handlers=[]
        )
        self._uploads = Uploads(live, self._upload)

    async def send(self, call: Call) -> None:
        method, arguments = call["method"], call["arguments"]
        if method != "chat.postMessage":
            return await self._call(method, arguments)
        blocks = [await self._uploads.filled(block) for block in arguments["blocks"]]
        for simpler in plainer(blocks):
            if simpler and simpler != blocks:
                with contextlib.suppress(_BadBlocksError):
                    return await self._post(arguments, blocks)
                logger.warning("Slack refused a message's blocks, so plainer ones are sent.")
                blocks = simpler
        return await self._post(arguments, blocks)

    async def _post(self, message: dict[str, Any], blocks: list[dict[str, Any]]) -> None:
        message = message | {"blocks": blocks}
        if any("slack_file" in block for block in blocks):
            await _UNTIL_PROCESSED(_BadBlocksError, self._call, "chat.postMessage", message)
        else:
            await self._call("chat.postMessage", message)

    async def _call(self, method: str, arguments: dict[str, Any]) -> None:
        await self._answer_to(self.client.api_call(method, json=arguments), _MAY_PASS)

    async def _upload(self, name: str, content: bytes) -> str:
        """Returns the file's id. It is shared with no channel, so only our messages show it."""
        uploading = self.client.files_upload_v2(filename=name, content=content)
        try:
            # A picture is not worth holding up the reply, so nothing is tried again.
            answer = await self._answer_to(uploading, set())
        except (Retry, SlackRequestError) as error:
            raise Refused(str(error) if isinstance(error, Retry) else "the upload failed") from None
        return str(answer["files"][0]["id"])

    async def email_of(self, outlet: SlackOutlet) -> str:
        # An app that was installed without the scope must not hold up every ticket.
        asking = self.client.users_info(user=outlet.owner.user)
        answer = await self._answer_to(asking, _MAY_PASS - {"missing_scope"})
        if not (address := answer["user"].get("profile", {}).get("email")):
            raise Refused("Slack gave none. The app needs the scope users:read.email")
        return str(address)

    async def _answer_to(
        self, call: Awaitable[AsyncSlackResponse], may_pass: set[str]
    ) -> AsyncSlackResponse:
        try:
            return await call
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Retry(f"Slack could not be reached ({type(error).__name__})") from None
        except SlackApiError as error:
            answer = error.response
            # A body that is not JSON, such as a proxy's error page, comes as aiohttp's response.
            data = getattr(answer, "data", None)
            code = data.get("error") if isinstance(data, dict) else None
            status = getattr(answer, "status_code", None) or answer.status
            if code and code not in may_pass and status < 429:
                raise (_BadBlocksError if code in _BAD_BLOCKS else Refused)(code) from None
            wait = answer.headers.get("Retry-After", "")
            raise Retry(f"Slack answered {code or status}", after=wait) from None
