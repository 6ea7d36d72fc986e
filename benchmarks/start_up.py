"""Time from the command to the computer's first reply: `python -m benchmarks.start_up`."""

import time
from tempfile import TemporaryDirectory

import httpx

from benchmarks.serving import temporary_server

LATER_STARTS = 3


def time_start(label: str, cache: str) -> None:
    with httpx.Client(timeout=60, trust_env=False) as http:
        began = time.perf_counter()
        with temporary_server(KINGME_CACHE_DIR=cache) as server:
            ready = time.perf_counter() - began
            http.post(f"{server.url}/api/reply", json={"opponent": "easy"}).raise_for_status()
            replied = time.perf_counter() - began
    print(f"{label}: ready in {ready:.2f} s, first reply at {replied:.2f} s")


def main() -> None:
    with TemporaryDirectory() as cache:
        time_start("First start, compiling", cache)
        for _ in range(LATER_STARTS):
            time_start("Later start", cache)


if __name__ == "__main__":
    main()
