"""Which requests are let in: by origin, and by rate."""

import ipaddress
import math
import time

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import Request

from afp_server.settings.web import WebSettings


class Admission:
    """Applies the origins and the trusted proxies of `settings`, and counts requests."""

    def __init__(self, settings: WebSettings) -> None:
        self._origins = set(settings.origins)
        self._proxies = [ipaddress.ip_network(proxy) for proxy in settings.trusted_proxies]
        # A key's minute begins with its first request. A moving window would be stricter, but this
        # storage never forgets the keys of one, and every visitor is a key.
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def allows_origin(self, request: Request) -> bool:
        """Whether the request is from our own page, from a listed site, or without an origin."""
        origin = request.headers.get("origin")
        hosts = {request.headers.get("host")}
        if self._is_proxy(_peer(request)):
            hosts.add(request.headers.get("x-forwarded-host"))
        return origin is None or origin in self._origins or origin.partition("://")[2] in hosts

    def address(self, request: Request) -> str:
        """The visitor's address: the last hop that is not our proxy. Earlier hops can be forged."""
        forwarded = ",".join(request.headers.getlist("x-forwarded-for"))
        hops = [hop.strip() for hop in forwarded.split(",") if hop.strip()]
        nearest = _peer(request)
        while hops and self._is_proxy(nearest):
            nearest = hops.pop()
        if (parsed := _parse(nearest)) is None:
            return _peer(request)
        # One IPv6 customer has a whole /64 to choose from.
        return str(ipaddress.ip_network((parsed, 64 if parsed.version == 6 else 32), strict=False))

    def wait(self, key: str, per_minute: int) -> int:
        """Counts a request: 0 if it may go ahead, or else the seconds until one may."""
        limit = RateLimitItemPerMinute(per_minute)
        if self._limiter.hit(limit, key):
            return 0
        reset = self._limiter.get_window_stats(limit, key).reset_time
        return max(math.ceil(reset - time.time()), 1)

    def _is_proxy(self, address: str) -> bool:
        parsed = _parse(address)
        return parsed is not None and any(parsed in network for network in self._proxies)


def _peer(request: Request) -> str:
    return request.client.host if request.client else ""


def _parse(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    # Some proxies add the port: 203.0.113.7:51234, [2001:db8::1]:51234.
    bare = (
        address.partition(":")[0]
        if address.count(":") == 1
        else address.lstrip("[").partition("]")[0]
    )
    try:
        parsed = ipaddress.ip_address(bare)
    except ValueError:
        return None
    return getattr(parsed, "ipv4_mapped", None) or parsed
