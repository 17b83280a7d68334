"""Calls the routes of one resource group."""

from __future__ import annotations

import json
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

Json = dict[str, Any]

TIMEOUT_SECONDS = 30


class CallError(Exception):
    """The server did not answer, or refused the call."""


class NotFoundError(CallError):
    """Docket itself, and not a proxy, says that there is no such group or job."""


class Group:
    def __init__(self, server: str, name: str, token: str) -> None:
        self.name = name
        self.url = f"{server.rstrip('/')}/v1/groups/{quote(name, safe='')}"
        self._token = token
        # The token must not go to a proxy that the environment names for the internet.
        self._opener = build_opener(ProxyHandler({}))

    def call(self, method: str, route: str, body: object = None) -> Json:
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + route, data, method=method)
        request.add_header("Content-Type", "application/json")
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with self._opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                answer: Json = json.load(response)
                return answer
        except HTTPError as error:
            raise refusal(error) from error
        except (OSError, HTTPException, ValueError) as error:
            raise CallError(f"no answer from {self.url}: {error}") from error

    def pages(self, route: str, items: str, after: int = 0) -> Iterator[Json]:
        """Yields the items of every page. The route must have a query."""
        while True:
            page = self.call("GET", f"{route}&after={after}")
            yield from page[items]
            if "next" not in page:
                return
            after = page["next"]


def job_route(job: str) -> str:
    return f"/jobs/{quote(job, safe='')}"


def refusal(error: HTTPError) -> CallError:
    try:
        problem = json.load(error)
        kind, detail = problem["type"], problem["detail"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        kind, detail = "", error.reason
    message = f"the server answered {error.code}: {detail}"
    return NotFoundError(message) if kind == "urn:docket:problem:not-found" else CallError(message)
