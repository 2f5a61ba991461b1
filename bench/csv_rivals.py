"""Times kinarc's CSV reader beside pandas.read_csv, on one thread.

Usage: python3 bench/csv_rivals.py build/bench/csv_read_bench
"""

import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

ROWS = 50_000
JOINTS = 20


def compare(program: str, path: Path, digits: str) -> None:
    points = np.random.default_rng(0).normal(size=(ROWS, 3 * JOINTS))
    names = [f"{chr(ord('a') + joint)}joint_{axis}" for joint in range(JOINTS) for axis in "xyz"]
    rows = np.column_stack([np.arange(ROWS) / 30, points])
    np.savetxt(path, rows, digits, ",", header=",".join(["time", *names]), comments="")

    output = subprocess.run([program, path], check=True, capture_output=True, text=True).stdout
    whole, streamed = (float(seconds) / ROWS * 1e6 for seconds in output.split())
    tries = timeit.repeat(lambda: pd.read_csv(path), timer=time.process_time, number=1, repeat=5)
    rival = min(tries) / ROWS * 1e6
    print(
        f"{digits}: kinarc {whole:.2f} µs a row ({streamed:.2f} streamed), "
        f"pandas {pd.__version__} {rival:.2f}: {rival / whole:.1f} times as fast"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for number_format in ("%.5f", "%.16g"):
            compare(sys.argv[1], Path(folder) / "recording.csv", number_format)
