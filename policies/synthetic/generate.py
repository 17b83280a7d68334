#!/usr/bin/env python3
"""Prints synthetic-jobs.csv: four invented days of five teams. Priorities are on PAI's scale, where 9 is the highest."""
import math
import random

HOUR = 3600
DAYS = 4
# tenant, jobs a day, priorities, (replicas, devices) shapes, median hours
TEAMS = [
    ("pretraining", 4, [4, 5], [(2, 8), (2, 8), (4, 8)], 5),
    ("speech", 12, [3, 4, 5], [(1, 4), (1, 8)], 3),
    ("vision", 36, [3, 4], [(1, 1), (1, 2), (1, 4)], 1.5),
    ("students", 48, [1, 2], [(1, 1), (1, 1), (1, 2)], 1),
    ("product", 10, [7, 8], [(1, 1), (1, 2), (1, 8)], 0.5),
]

# Only random() is promised to give the same numbers in every version of Python.
draw = random.Random(1).random


def pick(choices):
    return choices[int(draw() * len(choices))]


jobs = []
for tenant, daily, priorities, shapes, median in TEAMS:
    for _ in range(daily * DAYS):
        busiest_at_noon = 12 * (draw() + draw())
        submitted = int((24 * pick(range(DAYS)) + busiest_at_noon) * HOUR)
        duration = int(median * HOUR * math.exp(3 * (draw() - draw()) / 2))
        jobs.append((submitted, duration, *pick(shapes), pick(priorities), tenant))

print("id,submittedAt,duration,replicas,devices,priority,tenant")
for number, job in enumerate(sorted(jobs), 1):
    print(f"{job[-1]}-{number}", *job, sep=",")
