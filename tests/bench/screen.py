#!/usr/bin/env python3
"""Measures the screen at 200x50 through an emulated SSH link, whose buffer has no limit.

Usage: screen.py PATH-TO-ECOTONE
"""

import fcntl
import os
import pty
import select
import signal
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

QUESTION, ANSWER = b"\033[5n", b"\033[0n"
MEGABIT, FAST = 125e3, 1e9  # bytes a second
ONE_WAY = 0.02  # seconds
BUSY = "predprey-huge --set width=1024 --set height=1024"  # with all in view, every cell changes
TWINS = "--versus prey_death=0.3"


class Link:
    """The program on one end, and on the other a terminal that only answers and keeps a record."""

    def __init__(self, program: str, arguments: str, rate: float) -> None:
        self.pid, self.pty = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
            os.environ.update(TERM="xterm-256color", LANG="C.UTF-8")
            os.execv(program, [program, *arguments.split(), "--seed=1", "--backend=cpu"])
        self.rate = rate
        self.free_at = 0.0
        self.down: deque[tuple[float, bytes]] = deque()
        self.up: deque[tuple[float, bytes]] = deque()
        self.written: list[tuple[float, int]] = []
        self.seen = bytearray()

    def type(self, keys: bytes) -> None:
        self.up.append((time.monotonic() + ONE_WAY, keys))

    def pump(self) -> None:
        due = [queue[0][0] for queue in (self.down, self.up) if queue]
        wait = max(min(due, default=1e18) - time.monotonic(), 0)
        if select.select([self.pty], [], [], min(wait, 0.02))[0]:
            data = os.read(self.pty, 1 << 16)
            self.written.append((time.monotonic(), len(data)))
            self.free_at = max(self.free_at, time.monotonic()) + len(data) / self.rate
            self.down.append((self.free_at + ONE_WAY, data))
        while self.down and self.down[0][0] <= time.monotonic():
            start = max(len(self.seen) - len(QUESTION) + 1, 0)
            self.seen += self.down.popleft()[1]
            self.type(ANSWER * self.seen.count(QUESTION, start))
        while self.up and self.up[0][0] <= time.monotonic():
            os.write(self.pty, self.up.popleft()[1])

    def wait(self, seconds: float, done: Callable[[], bool] = lambda: False) -> float:
        start = time.monotonic()
        while time.monotonic() - start < seconds and not done():
            self.pump()
        return time.monotonic() - start

    def processor_seconds(self) -> float:
        tasks = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def close(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.pty)


def busiest_second(program: str, options: str) -> float:
    link = Link(program, f"{BUSY} {options}", FAST)
    link.type(b"f++")
    link.wait(6)
    link.close()
    return max(sum(n for at, n in link.written if 0 <= at - start < 1) for start, _ in link.written)


def pause_delay(link: Link, lead: float) -> float:
    """From the key going down to the word arriving, both at the user's end."""
    link.wait(lead)
    start = len(link.seen)
    link.type(b" ")
    delay = link.wait(10, lambda: link.seen.find(b"paused", start) >= 0)
    link.type(b" ")
    return delay


def report_pause(program: str, options: str) -> None:
    link = Link(program, f"{BUSY} {options}", MEGABIT)
    link.type(b"f++")
    delays = [1000 * pause_delay(link, 1 + turn / 31) for turn in range(15)]
    print(f"pause at 1 Mbit/s: median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms")
    link.type(b" ")
    link.wait(4)
    size, work = len(link.seen), link.processor_seconds()
    link.wait(5)
    share = (link.processor_seconds() - work) / 5
    print(f"paused: {len(link.seen) - size} bytes, {100 * share:.2f}% of a core")
    link.close()


def watched_share(program: str, preset: str, ticks: int) -> float:
    """Headless time over watched time, for the same ticks."""
    arguments = f"{preset} --ticks={ticks} --every={ticks}"
    command = [program, "run", *arguments.split(), "--seed=1", "--backend=cpu"]
    start = time.monotonic()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    headless = time.monotonic() - start
    start = time.monotonic()
    link = Link(program, arguments, FAST)
    link.type(b"+" * 9)
    link.wait(1)
    link.wait(60, lambda: time.monotonic() - link.written[-1][0] > 0.5)  # it has paused
    link.close()
    return headless / (link.written[-1][0] - start)


def main(program: str) -> None:
    for name, twins in ("one run", ""), ("twins", TWINS):
        print(name)
        for limit in "", "--bandwidth=100K":
            size = busiest_second(program, f"{twins} {limit}")
            print(f"busiest second {limit}: {size / 1e3:.0f} KB")
        report_pause(program, twins)
    runs = {"hunt": 66000, "predprey-huge": 2000, "blobs": 60000, "selection-large": 30000}
    for preset, ticks in runs.items():
        share = statistics.median(watched_share(program, preset, ticks) for _ in range(5))
        print(f"watching {preset} at unlimited speed keeps {100 * share:.0f}%", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
