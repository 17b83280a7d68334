"""Turns a group's log into the runs that should be on this machine."""

from __future__ import annotations

import logging
import time

from group import CallError, Group, Json, NotFoundError, job_route
from runs import AFTER_GRACE, Run

log = logging.getLogger(__name__)


class Follower:
    def __init__(self, group: Group, runs: list[Run], kill_after: float) -> None:
        self._group = group
        self._runs = runs
        self._kill_after = kill_after
        self._seq: int | None = None

    def catch_up(self) -> None:
        """Reads to the end of the log, so that a run that is over already never starts."""
        if self._seq is None:
            self._seq = self._read_jobs()
            log.info("following %s from entry %d", self._group.url, self._seq)
        for entry in self._group.pages("/decisions?limit=1000", "decisions", after=self._seq):
            # After entry 0 the server begins with the oldest entry that it has, and gives no 410.
            if entry["seq"] != self._seq + 1:
                raise CallError(f"the log no longer has entry {self._seq + 1}")
            self._carry_out(entry)
            self._seq = entry["seq"]

    def lose_place(self) -> None:
        """Makes the next `catch_up` begin with the jobs, which mends any gap in the log."""
        self._seq = None

    def _carry_out(self, entry: Json) -> None:
        action, reason = entry["action"], entry.get("reason", {})
        run = self._find(entry["job"], entry.get("run"))
        if run is None:
            if action == "start":
                self._add(entry["job"], entry["run"], entry["time"], entry, entry["placements"])
            return

        kill_at = time.time()
        if reason.get("code") != "grace-period-ended":
            kill_at += self._kill_after

        if action == "grow":
            run.grow(entry["placements"])
        elif action == "shrink":
            is_loss = reason["code"] in ("node-lost", "device-lost")
            has_grace = not is_loss and "stopBy" in self._job_of(run)
            run.shrink(entry["placements"], AFTER_GRACE if has_grace else kill_at)
        elif action == "shrunk":
            run.end_shrink(kill_at)
        elif action in ("preempt", "stop") and self._job_of(run).get("state") == "stopping":
            run.stop(AFTER_GRACE)
        elif action in ("preempt", "stop", "requeue", "cancel", "finish"):
            run.end(kill_at)
        else:
            return
        log.info("%s: %s %r", run, action, reason.get("message", entry.get("outcome", "")))

    def _read_jobs(self) -> int:
        """Makes the runs match the group's jobs, and returns the entry to go on after."""
        kill_at = time.time() + self._kill_after
        try:
            seq, jobs = self._running_jobs()
        except NotFoundError:
            for run in self._runs:
                run.end(kill_at)
            raise

        current = {(job["id"], job["runs"], job["running"]["since"]): job for job in jobs}
        for run in self._runs:
            if (run.job, run.number, run.since) not in current:
                run.end(kill_at)
        for (name, number, since), job in current.items():
            found = self._find(name, number) or self._add(name, number, since, job, [])
            if found:
                found.resize(job["running"]["placements"], kill_at)
                if job["state"] == "stopping":
                    found.stop(AFTER_GRACE)
        return seq

    def _running_jobs(self) -> tuple[int, list[Json]]:
        # The jobs may be newer than `seq`. Only a grow or a shrink does harm if it counts twice.
        while True:
            seq = self._group.call("GET", "")["status"]["lastSeq"]
            jobs = list(self._group.pages("/jobs?state=running&state=stopping&limit=1000", "jobs"))
            if not any(self._group.pages("/decisions?action=grow,shrink", "decisions", after=seq)):
                return seq, jobs

    def _add(
        self, job: str, number: int, since: str, source: Json, placements: list[Json]
    ) -> Run | None:
        if "payload" not in source:
            why = "a payload hidden from this token" if "payloadHidden" in source else "no payload"
            log.warning("%r has %s, so it is left alone", job, why)
            return None
        run = Run(job, number, since, source["payload"])
        run.grow(placements)
        self._runs.append(run)
        return run

    def _find(self, job: str, number: int | None) -> Run | None:
        for run in self._runs:
            if run.job == job and run.number == number and not run.is_over:
                return run
        return None

    def _job_of(self, run: Run) -> Json:
        """The job says whether there is a grace period. After a later start this is empty."""
        job = self._group.call("GET", job_route(run.job))
        return job if job["runs"] == run.number else {}
