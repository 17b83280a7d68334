#!/usr/bin/env python3
"""Stands in for a training job: it saves a checkpoint on SIGTERM, and resumes from it."""

import os
import signal
import sys
import time
from pathlib import Path

STEP_SECONDS = 0.5


def main() -> None:
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 60
    checkpoint = Path(os.environ["DOCKET_JOB_DIR"]) / "checkpoint"
    # The signal stays pending until the step is complete.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])

    done = int(checkpoint.read_text()) if checkpoint.exists() else 0
    begins = f"resumes after step {done}" if done else "begins"
    print(f"process {os.getpid()} {begins} on devices {os.environ['DOCKET_DEVICES']}", flush=True)
    while done < steps:
        if signal.SIGTERM in signal.sigpending():
            draft = checkpoint.with_suffix(".draft")
            draft.write_text(str(done))
            draft.replace(checkpoint)
            print(f"got SIGTERM, and saved a checkpoint at step {done}", flush=True)
            sys.exit(128 + signal.SIGTERM)
        time.sleep(STEP_SECONDS)
        done += 1
        print(f"step {done} of {steps}", flush=True)


if __name__ == "__main__":
    main()
