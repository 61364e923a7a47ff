"""hardware/heap.py, on MicroPython's own allocator."""

import subprocess
from pathlib import Path

import pocketdice

SCRIPT = """
import gc, sys
sys.path.append(sys.argv[1])
from pocketdice.hardware import heap
heap.tidy()
"""


def run(micropython, script):
    command = [micropython, "-c", SCRIPT + script, Path(pocketdice.__file__).parents[1]]
    return subprocess.check_output(command, timeout=60).split()


def test_what_is_loaded_stays_out_of_the_holes_at_the_bottom(micropython):
    script = """
kept = [(n,) * (n % 9 + 1) for n in range(200)][::3]
def low(for_import):
    heap.tidy(for_import)
    return len([1 for part in [(n,) * (n % 9 + 1) for n in range(50)] if id(part) < heap._top])
print(low(False), low(True))
"""
    assert run(micropython, script) == [b"50", b"0"]


def test_garbage_is_left_during_a_press_and_collected_after_it(micropython):
    script = """
heap.rush(True)
start = gc.mem_alloc()
for _ in range(60):
    bytes(1000)
during = gc.mem_alloc() - start
heap.rush(False)
bytes(1000)
print(during, gc.mem_alloc() - start)
"""
    during, after = map(int, run(micropython, script))
    assert during >= 60_000 and after < 5_000
