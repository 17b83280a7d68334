"""Runs one replica's command in a process that outlives the executor, and keeps its exit status.

The executor and the keeper talk through files in the replica's folder. Neither stores a process
id, which the system could give to another process.
"""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import BinaryIO, TypedDict

PAUSE_SECONDS = 0.05
LEFTOVER_SECONDS = 10.0

# The guard leads the command's process group, and kills that group if the keeper dies.
GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]


class Order(TypedDict):
    """What a keeper runs."""

    command: list[str]
    env: dict[str, str]
    cwd: str
    output: str


def write_durably(file: Path, text: str) -> None:
    """Leaves the old text or the new one, whenever the process or the machine dies."""
    draft = file.with_suffix(".draft")
    with draft.open("w", encoding="utf-8") as out:
        out.write(text)
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)
    folder = os.open(file.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


def hold(file: Path) -> BinaryIO:
    """Opens a file under a lock that lasts until every process that inherits it has ended."""
    opened = file.open("ab")
    fcntl.flock(opened, fcntl.LOCK_SH)
    return opened


def is_held(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


class Keeper:
    """The folder of one replica. The executor calls every method but `keep`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._order = folder / "order.json"
        self._alive = folder / "alive"
        self._started = folder / "started"
        self._kill_at = folder / "kill-at"
        self._ending = folder / "ending"

    def is_alive(self) -> bool:
        return is_held(self._alive)

    def has_started(self) -> bool:
        return self.is_alive() or self._started.exists()

    def has_ended(self) -> bool:
        return self._started.exists() and not self.is_alive()

    def failure(self) -> str:
        """Says how a command that has ended has failed. The text is empty after a success."""
        if self._ending.exists():
            return self._ending.read_text("utf-8")
        return "was lost, because its keeper was killed or the machine restarted"

    def start(self, order: Order) -> subprocess.Popen[bytes]:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_durably(self._order, json.dumps(order))
        # The lock is taken before the fork, so at no instant does a keeper run without it.
        with hold(self._alive) as alive, Path(order["output"]).open("ab") as output:
            return subprocess.Popen(
                [sys.executable, __file__, str(self.folder), str(alive.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[alive.fileno()],
                start_new_session=True,
            )

    def stop(self, kill_at: float) -> None:
        """Asks for SIGTERM now, and for SIGKILL at the given time."""
        if self.is_alive() and kill_at != self._read_kill_at():
            write_durably(self._kill_at, str(kill_at))

    def keep(self, alive: int) -> None:
        order: Order = json.loads(self._order.read_text("utf-8"))
        write_durably(self._started, "")
        # Until the guard is reaped, no other process group can get its id.
        with subprocess.Popen(
            GUARD, stdin=subprocess.PIPE, pass_fds=[alive], preexec_fn=os.setpgrp
        ) as guard:
            write_durably(self._ending, self._run(order, guard.pid))

    def _run(self, order: Order, group: int) -> str:
        output = Path(order["output"])
        try:
            with hold(output) as log:
                command = subprocess.Popen(
                    order["command"],
                    cwd=order["cwd"],
                    env=os.environ | order["env"],
                    stdout=log,
                    stderr=log,
                    pass_fds=[log.fileno()],
                    preexec_fn=lambda: os.setpgid(0, group),
                )
        except FileNotFoundError as error:
            return (
                f"could not start in {Path(order['cwd']).resolve()}: {error}. A script that is "
                "there gets this error too, for a wrong #! line or for Windows line ends"
            )
        except (OSError, ValueError) as error:
            return f"could not start: {error}"

        while command.poll() is None and self._read_kill_at() is None:
            time.sleep(PAUSE_SECONDS)

        # A shell dies at once, while its child may still write a checkpoint. The child has
        # inherited the lock on the output, so the keeper can wait for it too.
        signal_group(group, signal.SIGTERM)
        leftovers_until = time.time() + LEFTOVER_SECONDS
        while command.poll() is None or is_held(output):
            if time.time() >= (self._read_kill_at() or leftovers_until):
                break
            time.sleep(PAUSE_SECONDS)

        signal_group(group, signal.SIGKILL)
        command.kill()
        status = command.wait()
        # A killed process needs a moment to let go of its devices.
        leftovers_until = time.time() + LEFTOVER_SECONDS
        while is_held(output) and time.time() < leftovers_until:
            time.sleep(PAUSE_SECONDS)

        if status < 0:
            return f"was killed by signal {-status}"
        return f"exited with status {status}" if status else ""

    def _read_kill_at(self) -> float | None:
        return float(self._kill_at.read_text("utf-8")) if self._kill_at.exists() else None


def signal_group(group: int, number: int) -> None:
    # Some systems refuse to signal a group of which only unreaped processes remain.
    with contextlib.suppress(PermissionError, ProcessLookupError):
        os.killpg(group, number)


if __name__ == "__main__":
    Keeper(Path(sys.argv[1])).keep(alive=int(sys.argv[2]))
