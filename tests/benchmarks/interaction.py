"""From a key to the redrawn screen, and memory over a long session, in a real pseudo-terminal.

A pause is felt in wall time, so that is what is measured here: run it on a quiet machine.
"""

import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import randrange

import numpy as np
import pexpect
import psutil

from drill.practice.selection import select
from tests.benchmarks.histories import write_history
from tests.drill.playing import right_entries
from tests.drill.terminal import Terminal

PROBLEMS, TIMED_PROBLEMS = 1000, 123
_QUIET_SECONDS = 0.06


def respond(terminal, keys, quiet=_QUIET_SECONDS):
    """Milliseconds from sending the keys to the last output before the screen falls quiet."""
    start = time.perf_counter()
    terminal.send(keys)
    terminal.program.read_nonblocking(65536, 30)
    end = time.perf_counter()
    with suppress(pexpect.TIMEOUT):
        while output := terminal.program.read_nonblocking(65536, quiet):
            # The clock's tick redraws only the title, and is no part of the response.
            if len(output) > 400:
                end = time.perf_counter()
    return 1e3 * (end - start)


def opened(home, *arguments):
    terminal = Terminal(*arguments, METRIC_DRILL_HOME=str(home))
    terminal.wait_for("quit")
    # As long as it takes to read a problem's first line.
    time.sleep(2)
    terminal.read()
    return terminal


def answering(home):
    seed, times = randrange(10**6, 10**9), defaultdict(list)
    with opened(home, "practice", "--seed", seed) as terminal:
        for problem in islice(select(seed=seed).fixed_problems(), TIMED_PROBLEMS):
            for part in problem.parts:
                for entry in right_entries(part):
                    if entry[:-1]:
                        respond(terminal, f"\x1b[200~{entry[:-1]}\x1b[201~")
                    times["key press to preview"].append(respond(terminal, entry[-1]))
                    is_proof = part.kind in ("formula", "derivation")
                    times[f"enter to verdict, {'with' if is_proof else 'no'} proof"].append(respond(terminal, "\r"))
            times["next problem"].append(respond(terminal, "\r"))
    print(f"the first proof: {times['enter to verdict, with proof'][0]:.0f} ms")
    return times


def long_history(home):
    write_history(home / "history.db", 50_000)
    times = defaultdict(list)
    with opened(home) as terminal:
        for _ in range(100):
            times["next problem, 50,000 answers"].append(respond(terminal, "\x0f"))
        respond(terminal, "\x1b", quiet=0.3)
        for _ in range(10):
            times["open Progress, 50,000 answers"].append(respond(terminal, "g", quiet=0.3))
            respond(terminal, "\x1b", quiet=0.3)
    return times


def read_to_the_end(terminal):
    """A long conversation may be left waiting to be read."""
    while terminal.program.expect_exact(["for the next problem", pexpect.TIMEOUT], timeout=5):
        assert b"to read on" in terminal.program.before, terminal.program.before[-3000:]
        terminal.send("\r")


def memory(home):
    seed = randrange(10**6, 10**9)
    with opened(home, "practice", "--seed", seed) as terminal:
        process = psutil.Process(terminal.program.pid)
        for count, problem in enumerate(islice(select(seed=seed).fixed_problems(), PROBLEMS), 1):
            entries = [entry for part in problem.parts for entry in right_entries(part)]
            terminal.send("".join(f"\x1b[200~{entry}\x1b[201~\r" for entry in entries))
            read_to_the_end(terminal)
            respond(terminal, "\r", quiet=0.02)
            if count in (1, 200, PROBLEMS):
                print(f"memory after problem {count:,}: {process.memory_info().rss / 1e6:.0f} MB (target 150)")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for what, times in (answering(Path(folder, "a")) | long_history(Path(folder, "b"))).items():
            middle, tail = np.percentile(times, [50, 99])
            print(
                f"{what:<36} median {middle:4.0f} ms   99th percentile {tail:4.0f} ms{'   misses 50' * bool(tail > 50)}"
            )
        memory(Path(folder, "c"))


if __name__ == "__main__":
    main()
