#!/usr/bin/env python3
"""Shows a real process being preempted and resumed, with a server and an executor of its own.

DOCKET in the environment names the docket command. The default is the launcher of this checkout.
"""

from __future__ import annotations

import json
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from group import CallError, Group, job_route
from keeper import Keeper, signal_group

HERE = Path(__file__).resolve().parent
DOCKET = os.environ.get("DOCKET") or str(HERE.parents[1] / "docket")
PAUSE_SECONDS = 0.1


class Demo:
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self._folder = folder
        self._cleanup = cleanup
        self._programs: dict[str, subprocess.Popen[bytes]] = {}
        self._shown: dict[Path, int] = {}

    def run(self) -> None:
        # Without a token, any user of this machine could have the executor run a command.
        token = secrets.token_hex(32)
        print("Starting a server. On first use Docket is built, which takes about half a minute.")
        server = self._serve(token)
        group = Group(server, "demo", token)
        group.call("PUT", "", {"policy": {"Options": {"gracePeriod": "30s"}}})
        group.call("PUT", "/nodes/gpu-1", {"devices": {"type": "A100", "count": 2}})
        self._cleanup.callback(self._kill_jobs)
        executor = [sys.executable, str(HERE / "executor.py"), str(self._folder)]
        self._start("executor", [*executor, "--server", server, "--group", "demo"], token)

        print("\nThe cluster has two pretend GPUs. The task train asks for both.")
        command = [sys.executable, str(HERE / "train.py"), "8"]
        train = {"id": "train", "priority": 5, "resources": {"devices": 2}}
        group.call("POST", "/jobs", train | {"payload": {"command": command}})
        while not any("step 3" in line for line in self._show_output()) and is_unended(group):
            self._pause()

        print("\nThe urgent service chat asks for one GPU, so Docket preempts train.")
        script = 'echo "process $$ serves on device $DOCKET_DEVICES"; sleep 2; echo "is done"'
        chat = {"id": "chat", "kind": "service", "priority": 0, "resources": {"devices": 1}}
        group.call("POST", "/jobs", chat | {"payload": {"command": ["sh", "-c", script]}})
        while is_unended(group):
            self._show_output()
            self._pause()
        self._show_output()

        print("\nThe executor only followed the group's log:")
        for entry in group.pages("/decisions?limit=100", "decisions"):
            why = entry.get("reason", {}).get("message", entry.get("outcome", ""))
            print(f"  {entry['seq']:>2} {entry['job']:5} {entry['action']:7} {why}".rstrip())
        print("\nTo run your own jobs, read docs/api/executor.md.")

    def _serve(self, token: str) -> str:
        tokens = self._folder / "tokens.json"
        tokens.write_text(
            json.dumps({"tokens": [{"name": "demo", "role": "admin", "token": token}]})
        )
        data = self._folder / "data"
        self._start("server", [DOCKET, "serve", "--port=0", f"--data={data}", f"--tokens={tokens}"])
        while not (listening := re.search(r"Listening on (\S+)\n", self._log_of("server"))):
            self._pause()
        return listening[1]

    def _start(self, name: str, command: list[str], token: str = "") -> None:
        # A database or a token of the user's own must play no part.
        env = os.environ | {"DOCKET_TOKEN": token}
        env.pop("DOCKET_DATABASE", None)
        log = self._folder / f"{name}.log"
        self._programs[name] = self._cleanup.enter_context(running(command, env, log))

    def _log_of(self, name: str) -> str:
        return (self._folder / f"{name}.log").read_text("utf-8", errors="replace")

    def _pause(self) -> None:
        time.sleep(PAUSE_SECONDS)
        for name, program in self._programs.items():
            if program.poll() is not None:
                sys.exit(f"demo: the {name} has ended:\n{self._log_of(name)}")

    def _show_output(self) -> list[str]:
        """Prints and returns the whole lines that the jobs have written since the last call."""
        new: list[str] = []
        for file in sorted(self._folder.glob("jobs/*/*.log"), key=lambda log: log.stat().st_mtime):
            lines = file.read_text("utf-8").split("\n")[self._shown.get(file, 0) : -1]
            self._shown[file] = self._shown.get(file, 0) + len(lines)
            new += [f"  {file.parent.name:5} | {line}" for line in lines]
        for line in new:
            print(line, flush=True)
        return new

    def _kill_jobs(self) -> None:
        """Jobs outlive their executor, so an interrupted demo has to end them itself."""
        for keeper in map(Keeper, self._folder.glob("keepers/*")):
            keeper.stop(kill_at=time.time())
            while keeper.is_alive():
                time.sleep(PAUSE_SECONDS)


def is_unended(group: Group) -> bool:
    train = group.call("GET", job_route("train"))
    if train.get("outcome") == "failed":
        sys.exit(f"demo: train has failed: {train.get('message')}")
    return "outcome" not in train


@contextmanager
def running(
    command: list[str], env: dict[str, str], log: Path
) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("wb") as out:
        program = subprocess.Popen(
            command,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            start_new_session=True,
        )
    try:
        yield program
    finally:
        if program.poll() is None:
            # The whole group is signalled, because the launcher may be waiting for Maven.
            signal_group(program.pid, signal.SIGTERM)
            program.wait()


def main() -> None:
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        with tempfile.TemporaryDirectory(prefix="docket-demo-") as folder, ExitStack() as cleanup:
            Demo(Path(folder), cleanup).run()
    except (CallError, OSError) as error:
        sys.exit(f"demo: {error}")


if __name__ == "__main__":
    main()
