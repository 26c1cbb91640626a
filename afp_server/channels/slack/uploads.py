"""Articles' pictures as private files in Slack, which need no public address."""

import asyncio
from collections.abc import Awaitable, Callable

from cachetools import TTLCache

from afp_engine.articles.rendering.pictures import Picture, as_jpeg, find_picture
from afp_server.channels.chat_apps import layout
from afp_server.channels.complaints import Complaints
from afp_server.channels.slack.rich_text import TO_UPLOAD, Block, described
from afp_server.project.knowledge import LiveDesk
from afp_server.workers import Refused

MAX_REMEMBERED = 10_000
# A workspace's retention policy may delete files.
REMEMBERED_SECONDS = 12 * 3600
CONVERTED_PIXELS = 2_048


class Uploads:
    """Uploads each picture once, and remembers its file's id."""

    def __init__(self, live: LiveDesk, upload: Callable[[str, bytes], Awaitable[str]]) -> None:
        """`upload` takes a file's name and content, and gives its id."""
        self._live, self._upload = live, upload
        self._ids: TTLCache[Picture, str] = TTLCache(MAX_REMEMBERED, REMEMBERED_SECONDS)
        self._complaints = Complaints("A picture in Slack was replaced by its description")

    async def filled(self, block: Block) -> Block:
        """The block with its picture's file id, after uploading the picture if need be."""
        if TO_UPLOAD not in block:
            return block
        knowledge = self._live.desk.knowledge
        if not (found := await asyncio.to_thread(find_picture, knowledge, *block[TO_UPLOAD])):
            return described(block)
        try:
            if not (id := self._ids.get(found)):
                id = self._ids[found] = await self._upload(*await asyncio.to_thread(_file, found))
        except (Refused, OSError) as error:
            self._complaints.log(str(error))
            return described(block)
        return {"type": "image", "alt_text": block["alt_text"], "slack_file": {"id": id}}


def _file(found: Picture) -> tuple[str, bytes]:
    if found.media_type in layout.PICTURE_TYPES:
        suffix = found.media_type.removeprefix("image/")
        return f"{found.path.stem}.{suffix}", found.path.read_bytes()
    return f"{found.path.stem}.jpeg", as_jpeg(found, longest_side=CONVERTED_PIXELS)
