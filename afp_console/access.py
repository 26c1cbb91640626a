"""Who may come in: whoever has the token, or whoever the sign-on proxy names."""

import contextlib
import hmac
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from urllib.parse import SplitResult, urlsplit

from flask import abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from afp_console.roles import Roles
from afp_engine.errors import InputError, quoted
from afp_engine.learning.approval import local_person

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
MAX_NAME = 200


@dataclass(frozen=True)
class Access:
    url: SplitResult
    proxies: Sequence[IPv4Network | IPv6Network] = ()
    header: str = ""
    roles: Roles = field(default_factory=Roles)
    groups_header: str = ""
    sign_out_url: str = ""
    """The proxy's own, since it holds the session."""
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)

    @classmethod
    def of(
        cls,
        host: str,
        port: int,
        *,
        url: str | None,
        proxies: Sequence[str],
        header: str,
        roles: Roles | None = None,
        groups_header: str = "X-Forwarded-Groups",
        sign_out_url: str = "",
    ) -> Access:
        if not url and (proxies or host not in LOOPBACK_NAMES):
            raise InputError(
                "the console needs to know the address that people will open",
                "Give it, like --url https://console.example.edu.",
            )
        for name in (header, groups_header):
            if not re.fullmatch(r"[A-Za-z0-9-]+", name):
                raise InputError(f"{quoted(name)} is no header", "Write it like X-Forwarded-User.")
        roles = roles or Roles()
        if (roles.is_set or sign_out_url) and not proxies:
            raise InputError(
                "roles and --sign-out-url need a sign-on proxy, which tells people apart",
                "Name it with --proxy.",
            )
        if not re.fullmatch(r"|(https?://|/(?!/))\S*", sign_out_url):
            raise InputError(
                f"{quoted(sign_out_url)} is not a web address", "Write it like /oauth2/sign_out."
            )
        address, networks = _url(url or f"http://{host}:{port}"), list(map(_network, proxies))
        return cls(address, networks, header, roles, groups_header, sign_out_url)

    @property
    def link(self) -> str:
        return f"{self.url.geturl()}/{'' if self.proxies else f'?token={self.token}'}"

    def admit(self) -> ResponseReturnValue | None:
        """Runs before each request, and sets `g.person` and `g.is_editor`."""
        # Another site could point its own name at this machine, and read what we answer.
        if _hostname(request.host) not in (self.url.hostname, *LOOPBACK_NAMES):
            abort(400, "The console does not go by this name. Start it with the --url you use.")
        if request.endpoint == "static":
            return None
        if self.proxies:
            g.person = self._named_by_proxy()
            groups = re.split(r"[,|]", _header(self.groups_header))
            g.is_editor = self.roles.is_editor(g.person, groups)
            return None
        offered = request.args.get("token")
        if offered and hmac.compare_digest(offered.strip().encode(), self.token.encode()):
            session["is_signed_in"] = True
            # So that the token does not stay in the address bar.
            return redirect(url_for("overview.page"))
        if not session.get("is_signed_in"):
            return render_template("sign_in.html", is_wrong=bool(offered)), 401
        g.person, g.is_editor = local_person(), True
        return None

    def _named_by_proxy(self) -> str:
        peer = ip_address(request.remote_addr or "")
        if not any(peer in network for network in self.proxies):
            abort(403, "The console can be reached only through the sign-on proxy.")
        if not (name := _header(self.header)):
            abort(403, f"The sign-on proxy did not say who you are in {self.header}.")
        return name[:MAX_NAME]


def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("overview.page"), 303)


def _header(name: str) -> str:
    value = request.headers.get(name, "").strip()
    # WSGI reads headers as Latin-1, and proxies write names in UTF-8.
    with contextlib.suppress(UnicodeError):
        value = value.encode("latin-1").decode()
    return value


def _hostname(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _url(written: str) -> SplitResult:
    with contextlib.suppress(ValueError):
        parts = urlsplit(written.strip().rstrip("/"))
        if parts.scheme in ("http", "https") and parts.hostname and not parts.query:
            return parts
    raise InputError(
        f"{quoted(written)} is not a web address", "Write it like https://console.example.edu."
    )


def _network(written: str) -> IPv4Network | IPv6Network:
    with contextlib.suppress(ValueError):
        # The whole internet as a proxy would let anyone be anyone.
        if (network := ip_network(written)).prefixlen:
            return network
    raise InputError(
        f"{quoted(written)} is not a proxy's address", "Write it like 10.0.0.5 or 10.0.0.0/24."
    )
