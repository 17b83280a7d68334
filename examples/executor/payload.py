"""Reads a job's payload. Its form is this executor's choice, because Docket never looks inside."""

from __future__ import annotations

from dataclasses import dataclass

EXAMPLE = '{"command": ["echo", "hello"], "env": {"NAME": "value"}, "cwd": "/data"}'


class PayloadError(Exception):
    """The payload does not say what to run."""


@dataclass(frozen=True)
class Payload:
    command: list[str]
    env: dict[str, str]
    cwd: str


def read_payload(payload: object) -> Payload:
    if not isinstance(payload, dict):
        raise PayloadError(f"the payload must be an object, such as {EXAMPLE}")
    for key in payload:
        if key not in ("command", "env", "cwd"):
            raise PayloadError(f"the payload has the unknown key {key!r}; write it as {EXAMPLE}")
    command, env = payload.get("command"), payload.get("env", {})
    if not isinstance(command, list) or not command:
        raise PayloadError("payload.command must be a list of a program and its arguments")
    if not isinstance(env, dict):
        raise PayloadError("payload.env must be an object of names and values")
    return Payload(
        [text(word, f"command[{index}]") for index, word in enumerate(command)],
        {name: text(value, f"env.{name}") for name, value in env.items()},
        text(payload.get("cwd", "."), "cwd"),
    )


def text(value: object, path: str) -> str:
    """Takes whole numbers too, for `[sleep, 10]`. Other values could change their spelling."""
    if type(value) not in (str, int):
        raise PayloadError(f"payload.{path} must be a string; put it in quotes")
    return str(value)
