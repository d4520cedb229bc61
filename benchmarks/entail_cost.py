"""Time and memory of an `entail` command, with its worker processes. It needs psutil.

python benchmarks/entail_cost.py build TEXT --out wiki
"""

import contextlib
import os
import sys
import time

import psutil

if __name__ == "__main__":
    start, peak, seconds, loads = time.perf_counter(), 0, {}, []
    command = psutil.Popen([sys.executable, "-m", "entail", *sys.argv[1:]])
    while command.poll() is None:
        with contextlib.suppress(psutil.Error):  # a process may end at any moment
            family = [command, *command.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
            seconds |= {process.pid: sum(process.cpu_times()[:2]) for process in family}
        loads.append(os.getloadavg()[0])
        time.sleep(0.2)
    print(
        f"{time.perf_counter() - start:.0f} s, {sum(seconds.values()):.0f} CPU s, peak "
        f"{peak / 1e9:.2f} GB in all processes; mean load {sum(loads) / len(loads):.1f} "
        f"on {os.cpu_count()} cores",
        file=sys.stderr,
    )
    sys.exit(command.returncode)
