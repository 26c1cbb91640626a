"""Signed-in HTTP calls to one site. Paths are always our own: no link or redirect is followed."""

import asyncio
import contextlib
import math
import time
from base64 import b64encode
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from http.cookiejar import CookieJar, DefaultCookiePolicy
from textwrap import shorten
from typing import Any

import httpx

from afp_engine.text.contacts import addresses
from afp_server.tickets.http import answer_to, refusal
from afp_server.tickets.interface import NotTaken
from afp_server.workers import Refused, Retry

type Json = dict[str, Any]

RENEW_AT = 0.9
"""The share of a token's life after which it is renewed."""
DETAIL_CHARACTERS = 300


class Denied(Refused):
    """The account lacks a permission."""

    def __init__(self, title: str, permission: str) -> None:
        super().__init__(f"{title}: the account lacks permission to {permission}")
        self.permission = permission


@dataclass(frozen=True)
class Login:
    """HTTP Basic authentication, or with a `token_path`, OAuth's client credentials grant."""

    variables: str
    """For messages: where the name and the secret came from."""
    name: str
    secret: str = field(repr=False)
    token_path: str = ""
    scope: str = ""


class Client:
    """An HTTP client for one helpdesk. It signs in, and raises `Retry` or `Refused`."""

    def __init__(self, title: str, url: str, login: Login, timeout: float) -> None:
        self.title, self.url, self._login, self._timeout = title, url, login, timeout
        self._http = httpx.AsyncClient(
            timeout=timeout,
            headers={"Accept": "application/json"},
            # ServiceNow runs the requests of one session one after another.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            # Plain HTTP is for loopback only, and a proxy would take it elsewhere.
            trust_env=url.startswith("https:"),
        )
        self._token, self._renewal, self._signing_in = "", 0.0, asyncio.Lock()

    async def call(
        self,
        method: str,
        path: str,
        *,
        to: str,
        params: Mapping[str, str | int] | None = None,
        json: Json | None = None,
        headers: Mapping[str, str] | None = None,
        expecting: Collection[int] = (),
    ) -> httpx.Response:
        """Returns a success, or one of the statuses in `expecting`.

        `to` is the permission that the call needs, worded to follow "permission to".
        """
        rejected = ""
        for _ in range(2 if self._login.token_path else 1):
            authorization = await self._authorization(rejected)
            signed = {**(headers or {}), "Authorization": authorization}
            response = await self._send(method, path, params=params, json=json, headers=signed)
            if response.status_code != 401:
                break
            rejected = authorization
        if response.is_success or response.status_code in expecting:
            return response
        raise self.refusal(response, to)

    async def get(self, path: str, *, to: str, **params: str | int) -> Any:
        return (await self.call("GET", path, to=to, params=params)).json()

    def refusal(self, response: httpx.Response, to: str) -> Refused:
        match response.status_code:
            case 401:
                return self.bad_login()
            case 403:
                return Denied(self.title, to)
        return refusal(response, self.title, f"could not {to}{self._explanation(response)}")

    def bad_login(self, reason: str = "") -> Refused:
        return Refused(f"{self.title} does not accept {self._login.variables}{reason}")

    @contextlib.contextmanager
    def parsing(self) -> Iterator[None]:
        """Turns a response of the wrong shape, such as a maintenance page, into `Retry`."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            cause = type(error).__name__
            raise Retry(f"{self.title} gave an answer that is not its API's ({cause})") from error

    async def close(self) -> None:
        await self._http.aclose()

    async def _send(self, method: str, path: str, **options: Any) -> httpx.Response:
        return await answer_to(self._http.request(method, self.url + path, **options), self.title)

    async def _authorization(self, rejected: str) -> str:
        login = self._login
        if not login.token_path:
            return f"Basic {b64encode(f'{login.name}:{login.secret}'.encode()).decode()}"
        # Locked, so that a burst of calls signs in only once.
        async with self._signing_in:
            if self._token == rejected or time.monotonic() >= self._renewal:
                try:
                    await self._sign_in()
                except Retry as retry:
                    raise NotTaken(str(retry), after=retry.seconds or "") from None
            return self._token

    async def _sign_in(self) -> None:
        login, began = self._login, time.monotonic()
        form = {
            "grant_type": "client_credentials",
            "client_id": login.name,
            "client_secret": login.secret,
            **({"scope": login.scope} if login.scope else {}),
        }
        response = await self._send("POST", login.token_path, data=form)
        if response.status_code in (400, 401, 403):
            scopes = login.scope and f" for the scopes '{login.scope}'"
            raise self.bad_login(scopes + self._explanation(response))
        if not response.is_success:
            raise self.refusal(response, "sign in")
        with self.parsing():
            grant = response.json()
            self._token = f"Bearer {grant['access_token']}"
            self._renewal = began + RENEW_AT * float(grant.get("expires_in") or math.inf)

    def _explanation(self, response: httpx.Response) -> str:
        """The service's own words, without what must not be logged."""
        try:
            words = " ".join(dict.fromkeys(_strings(response.json())))
        except ValueError, RecursionError:
            return ""
        token = self._token.removeprefix("Bearer ")
        for private in filter(None, [self._login.secret, token, *addresses(words)]):
            words = words.replace(private, "…")
        return words and f" ({shorten(words, DETAIL_CHARACTERS, placeholder=' …')})"


def _strings(value: object) -> Iterator[str]:
    match value:
        case str():
            yield value
        case list():
            for item in value:
                yield from _strings(item)
        case dict():
            yield from _strings(list(value.values()))
