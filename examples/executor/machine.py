"""Makes this machine's processes match the runs, and keeps the runs in a folder."""

from __future__ import annotations

import fcntl
import hashlib
import json
import logging
import re
import shutil
import subprocess
import time
from dataclasses import asdict
from pathlib import Path

from keeper import Keeper, Order, write_durably
from payload import PayloadError, read_payload
from runs import AFTER_GRACE, Replica, Run

log = logging.getLogger(__name__)


class FolderError(Exception):
    """The folder is not this executor's to use."""


class Machine:
    def __init__(self, folder: Path, group: str) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder.resolve()
        self._group = group
        self._children: list[subprocess.Popen[bytes]] = []
        # No child inherits this kind of lock, so it ends with the executor.
        self._lock = (folder / "executor.lock").open("ab")
        try:
            fcntl.lockf(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError) as error:
            raise FolderError(f"another executor is using {folder}") from error
        self._file = self._folder / "runs.json"
        self._saved = self._file.read_text("utf-8") if self._file.exists() else ""
        self.runs = self._load() if self._saved else []
        if not self._saved:
            log.info("%s is new, so every running job of the group starts here", self._folder)

    def keeper(self, replica: Replica) -> Keeper:
        return Keeper(self._folder / "keepers" / replica.id)

    def is_idle(self, replicas: list[Replica]) -> bool:
        return not any(self.keeper(replica).is_alive() for replica in replicas)

    def stop_unwanted(self) -> None:
        self._save()
        for run in self.runs:
            for replica in run.replicas:
                kill_at = run.kill_time(replica)
                if kill_at is not None:
                    self.keeper(replica).stop(kill_at)

    def start_wanted(self) -> None:
        """Starts nothing while a process remains whose devices the server may have given away."""
        for run in self.runs:
            due = [each for each in run.replicas if run.kill_time(each) not in (None, AFTER_GRACE)]
            if not self.is_idle(due):
                return
        # A replica is on disk before it starts, so that the next executor finds its keeper.
        self._save()
        for run in self.runs:
            try:
                for replica in run.staying():
                    if run.kill_at is None and not self.keeper(replica).has_started():
                        self._start(run, replica)
            except PayloadError as error:
                run.failure = str(error)

    def forget_ended(self) -> None:
        """Forgets only what the server has let go of, since anything else would start again."""
        self._children = [child for child in self._children if child.poll() is None]
        gone: list[Replica] = []
        for run in self.runs:
            for replica in list(run.replicas):
                is_free = run.is_over or replica.kill_at not in (None, AFTER_GRACE)
                if is_free and self.is_idle([replica]):
                    run.replicas.remove(replica)
                    gone.append(replica)
        self.runs[:] = [run for run in self.runs if run.replicas or not run.is_over]
        self._save()
        for replica in gone:
            shutil.rmtree(self.keeper(replica).folder, ignore_errors=True)

    def _start(self, run: Run, replica: Replica) -> None:
        payload = read_payload(run.payload)
        job_folder = self._job_folder(run)
        node, devices = replica.place["node"], ",".join(map(str, replica.place["devices"] or []))
        env = payload.env | {
            "DOCKET_JOB": run.job,
            "DOCKET_RUN": str(run.number),
            "DOCKET_REPLICA": str(replica.number),
            "DOCKET_REPLICAS": str(len(run.staying())),
            "DOCKET_ROLE": replica.place["role"] or "",
            "DOCKET_NODE": node,
            "DOCKET_DEVICES": devices,
            "DOCKET_JOB_DIR": str(job_folder),
            "CUDA_VISIBLE_DEVICES": devices,
            "ASCEND_RT_VISIBLE_DEVICES": devices,
        }
        output = job_folder / f"{run.number}.{replica.number}.log"
        order = Order(command=payload.command, env=env, cwd=payload.cwd, output=str(output))
        self._children.append(self.keeper(replica).start(order))
        log.info("%s: replica %d starts on %r, devices [%s]", run, replica.number, node, devices)

    def _job_folder(self, run: Run) -> Path:
        """A new job under an old id counts its runs anew, and must not find the old checkpoints."""
        folder = self._folder / "jobs" / folder_name(run.job)
        last_run = folder / ".last-run"
        if last_run.exists():
            number, _, since = last_run.read_text("utf-8").partition(" ")
            if int(number) >= run.number and since != run.since:
                folder.rename(f"{folder}~{time.time_ns()}")
        folder.mkdir(parents=True, exist_ok=True)
        write_durably(last_run, f"{run.number} {run.since}")
        return folder

    def _save(self) -> None:
        text = json.dumps({"group": self._group, "runs": [asdict(run) for run in self.runs]})
        if text != self._saved:
            write_durably(self._file, text)
            self._saved = text

    def _load(self) -> list[Run]:
        try:
            saved = json.loads(self._saved)
            if saved["runs"] and saved["group"] != self._group:
                raise FolderError(
                    f"{self._folder} has runs of the group {saved['group']!r}; give another folder"
                )
            return [
                Run(**run | {"replicas": [Replica(**replica) for replica in run["replicas"]]})
                for run in saved["runs"]
            ]
        except (ValueError, LookupError, TypeError) as error:
            raise FolderError(f"{self._file} is damaged: {error!r}") from error


def folder_name(job: str) -> str:
    """A job's id is any text, such as `../x`, so only a plain one names its folder."""
    if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}", job):
        return job
    return "_" + hashlib.sha256(job.encode()).hexdigest()[:32]
