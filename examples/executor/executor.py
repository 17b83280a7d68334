#!/usr/bin/env python3
"""Runs the jobs of a Docket resource group as processes on this machine.

Whoever may submit a job to the group can run any command as the user of this executor.
"""

from __future__ import annotations

import argparse
import logging
import os
import re
import sys
import time
from pathlib import Path

from follower import Follower
from group import CallError, Group, job_route
from machine import FolderError, Machine
from runs import AFTER_GRACE, Run

POLL_SECONDS = 0.2
RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


def execute(group: Group, machine: Machine, kill_after: float) -> None:
    follower = Follower(group, machine.runs, kill_after)
    trouble = ""
    while True:
        for run in machine.runs:
            stop_if_failed(machine, run, kill_after)
        machine.stop_unwanted()
        machine.forget_ended()
        try:
            follower.catch_up()
            machine.stop_unwanted()
            machine.start_wanted()
            for run in machine.runs:
                report(group, machine, run)
            trouble = ""
        except CallError as error:
            # Whether the server was away or has dropped entries (410), its jobs say what is so.
            follower.lose_place()
            if trouble != str(error):
                trouble = str(error)
                log.warning("%s; trying again", trouble)
        time.sleep(RETRY_SECONDS if trouble else POLL_SECONDS)


def stop_if_failed(machine: Machine, run: Run, kill_after: float) -> None:
    """The other replicas of a job would wait in vain for one that has failed."""
    if run.kill_at is not None:
        return
    for replica in run.staying():
        keeper = machine.keeper(replica)
        if not run.failure and keeper.has_ended() and keeper.failure():
            run.failure = f"replica {replica.number} {keeper.failure()}"
    if run.failure:
        run.stop(time.time() + kill_after)


def report(group: Group, machine: Machine, run: Run) -> None:
    """Tells the server what it waits for. Each call is repeated until the log shows its effect."""
    if run.is_over:
        return
    keepers = [machine.keeper(replica) for replica in run.staying()]
    has_succeeded = all(keeper.has_ended() and not keeper.failure() for keeper in keepers)
    in_grace = [replica for replica in run.replicas if replica.kill_at == AFTER_GRACE]
    if (has_succeeded or run.kill_at is not None) and machine.is_idle(run.replicas):
        # The server knows whether it has evicted the run, and then ignores the outcome.
        body = {"outcome": "succeeded" if has_succeeded else "failed"}
        if run.failure:
            body["message"] = run.failure
        group.call("POST", f"{job_route(run.job)}/exited?run={run.number}", body)
    elif in_grace and machine.is_idle(in_grace):
        group.call("POST", f"{job_route(run.job)}/shrunk?replicas={len(keepers)}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="DOCKET_TOKEN in the environment is sent with every call."
    )
    parser.add_argument("folder", type=Path, help="for the executor's state and the jobs' output")
    parser.add_argument(
        "--server",
        metavar="URL",
        default=os.environ.get("DOCKET_SERVER") or "http://127.0.0.1:8080",
        help="default: DOCKET_SERVER in the environment, or else http://127.0.0.1:8080",
    )
    parser.add_argument(
        "--group",
        metavar="NAME",
        default=os.environ.get("DOCKET_GROUP") or "default",
        help="default: DOCKET_GROUP in the environment, or else 'default'",
    )
    parser.add_argument(
        "--kill-after",
        metavar="SECONDS",
        type=int,
        default=10,
        help="from SIGTERM to SIGKILL, where there is no grace period; default: %(default)s",
    )
    arguments = parser.parse_args()
    if not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(/\S*)?", arguments.server):
        parser.error(f"--server takes a URL such as http://127.0.0.1:8080, not {arguments.server}")
    if arguments.kill_after < 0:
        parser.error("--kill-after must not be negative")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    # Jobs inherit the environment, and must not inherit a token.
    token = os.environ.pop("DOCKET_TOKEN", "").strip()
    os.environ.pop("DOCKET_ADMIN_TOKEN", None)
    try:
        machine = Machine(arguments.folder, arguments.group)
        execute(Group(arguments.server, arguments.group, token), machine, arguments.kill_after)
    except (FolderError, OSError) as error:
        sys.exit(f"executor: {error}")
    except KeyboardInterrupt:
        log.info("the jobs keep running, and the next executor on this folder takes them over")


if __name__ == "__main__":
    main()
