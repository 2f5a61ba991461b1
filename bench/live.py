"""Measures `kinarc live` over OSC on loopback: a crowd's latency, and memory as people pass.

Usage: python bench/live.py [SECONDS]. It needs Linux, python-osc and build/kinarc (or $KINARC).
"""

import json
import os
import select
import statistics
import struct
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "cli"))

from harness import Listener, Stream, frame_packet, packet, run

PEOPLE, RATE, PASSERS = 64, 120, 100_000


def retimed(template: bytes, person: int, seconds: float) -> bytes:
    """python-osc is too slow to build every packet, so the person and time are written over."""
    at = len(template) - 60 * 4 - 12
    return template[:at] + struct.pack(">id", person, seconds) + template[at + 12 :]


def poses_at_rate(stream: Stream) -> list[bytes]:
    steps = RATE // 30
    return [
        frame_packet(0, 0, [a + (b - a) * step / steps for a, b in zip(one, two, strict=True)])
        for one, two in zip(stream.coordinates, stream.coordinates[1:], strict=False)
        for step in range(steps)
    ]


def crowd(model: Path, stream: Stream, seconds: int) -> None:
    """Each frame's 64 packets go out in a burst, as a tracker sends them."""
    poses = poses_at_rate(stream)
    sent_at = [[0.0] * PEOPLE for _ in range(seconds * RATE)]
    chunks: list[tuple[float, bytes]] = []
    with Listener("live", model, "--segments") as live:
        assert live.process.stdout
        pipe = live.process.stdout.fileno()

        def collect(until: float) -> None:
            while select.select([pipe], [], [], max(0.0, until - time.perf_counter()))[0]:
                chunk = os.read(pipe, 1 << 16)
                chunks.append((time.perf_counter(), chunk))

        # On one core, the sender's burst would be timed as the listener's delay.
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(live.process.pid, cores[-1:])
        os.sched_setaffinity(0, cores[:1])
        live.send([packet("/kinarc/joints", *stream.joints)])
        began = time.perf_counter()
        for frame, times in enumerate(sent_at):
            burst = [
                retimed(poses[(frame + 53 * person) % len(poses)], person, frame / RATE)
                for person in range(PEOPLE)
            ]
            collect(began + frame / RATE)
            for person, one in enumerate(burst):
                times[person] = time.perf_counter()
                live.socket.send(one)
                collect(0)
            collect(began + (frame + 0.7) / RATE)
        took = time.perf_counter() - began
        os.sched_setaffinity(0, cores)
        ticks = Path(f"/proc/{live.process.pid}/stat").read_text().split()[13:15]
        busy = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        summary = live.stop()[1].strip()

    milliseconds = sorted(
        1e3 * (read_at - sent_at[round(event["time"] * RATE)][int(event["person"])])
        for read_at, chunk in chunks
        for event in map(json.loads, chunk.splitlines())
    )
    print(f"Sent {PEOPLE * len(sent_at)} frames of {PEOPLE} people in {took:.1f} s. {summary}")
    print(f"Processor time: {1e6 * busy / PEOPLE / len(sent_at):.1f} us a frame")
    print(
        f"Packet to event, over {len(milliseconds)} events: "
        f"median {statistics.median(milliseconds):.3f} ms, "
        f"99th percentile {milliseconds[len(milliseconds) * 99 // 100]:.3f} ms, "
        f"worst {milliseconds[-1]:.3f} ms"
    )


def passers(model: Path, stream: Stream) -> None:
    pose = frame_packet(0, 0, stream.coordinates[0])
    with Listener("live", model) as live:
        live.send([packet("/kinarc/joints", *stream.joints)])
        for first in range(0, PASSERS, PASSERS // 5):
            ids = range(first, first + PASSERS // 5)
            live.send(retimed(pose, k, k / 100 + step / 30) for k in ids for step in range(3))
            live.catch_up()
            status = Path(f"/proc/{live.process.pid}/status").read_text()
            megabytes = int(status.split("VmRSS:")[1].split()[0]) / 1024
            print(f"After {ids.stop} ids: {megabytes:.1f} MB")
        print(live.stop()[1].strip())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        run("demo", "-o", folder)
        model, stream = Path(folder) / "gestures.kinarc", Stream.read(Path(folder) / "stream.csv")
        crowd(model, stream, int(sys.argv[1]) if len(sys.argv) > 1 else 60)
        passers(model, stream)


if __name__ == "__main__":
    main()
