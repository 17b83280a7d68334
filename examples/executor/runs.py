"""What the server wants to run on this machine. Nothing here touches a process or a file."""

from __future__ import annotations

import itertools
import math
import uuid
from dataclasses import dataclass, field

from group import Json

# The time of SIGKILL during a grace period. The server says in its log when that period ends.
AFTER_GRACE = math.inf


@dataclass
class Replica:
    """One process of a run. It is to be stopped once `kill_at` is set."""

    number: int
    place: Json
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    kill_at: float | None = None


@dataclass
class Run:
    """One start of a job, with all its replicas."""

    job: str
    number: int
    # The time tells this run from one of a job with the same id in a group that was made anew.
    since: str
    payload: object
    replicas: list[Replica] = field(default_factory=list)
    # Once this is set, all the replicas are to be stopped.
    kill_at: float | None = None
    failure: str = ""
    # Whether the server has taken the run off its nodes, and so waits for no report.
    is_over: bool = False

    def __str__(self) -> str:
        return f"run {self.number} of {self.job!r}"

    def staying(self) -> list[Replica]:
        """Lists the replicas that no shrink has taken."""
        return [replica for replica in self.replicas if replica.kill_at is None]

    def kill_time(self, replica: Replica) -> float | None:
        return self.kill_at if replica.kill_at is None else earlier(self.kill_at, replica.kill_at)

    def stop(self, kill_at: float) -> None:
        self.kill_at = earlier(self.kill_at, kill_at)

    def end(self, kill_at: float) -> None:
        self.stop(kill_at)
        self.is_over = True

    def grow(self, placements: list[Json]) -> None:
        taken = {replica.number for replica in self.replicas}
        free = (number for number in itertools.count() if number not in taken)
        self.replicas += [Replica(next(free), place_of(placement)) for placement in placements]

    def shrink(self, placements: list[Json], kill_at: float) -> None:
        # Replicas on one node can look alike, and then the last one is meant.
        places = [place_of(placement) for placement in placements]
        for replica in reversed(self.staying()):
            if take(places, replica.place):
                replica.kill_at = kill_at

    def end_shrink(self, kill_at: float) -> None:
        for replica in self.replicas:
            if replica.kill_at is not None:
                replica.kill_at = min(replica.kill_at, kill_at)

    def resize(self, placements: list[Json], kill_at: float) -> None:
        """Makes the replicas match the job's `running.placements`."""
        wanted = [place_of(each) for each in placements if "stoppingFor" not in each]
        in_grace = [place_of(each) for each in placements if "stoppingFor" in each]
        for replica in self.replicas:
            if replica.kill_at is not None or not take(wanted, replica.place):
                has_grace = take(in_grace, replica.place)
                replica.kill_at = earlier(replica.kill_at, AFTER_GRACE if has_grace else kill_at)
        self.grow(wanted)


def place_of(placement: Json) -> Json:
    """Keeps the fields that a placement has both in the log and in the job."""
    return {key: placement.get(key) for key in ("node", "devices", "slot", "peripherals", "role")}


def take(places: list[Json], place: Json) -> bool:
    found = place in places
    if found:
        places.remove(place)
    return found


def earlier(old: float | None, new: float) -> float:
    return new if old is None else min(old, new)
