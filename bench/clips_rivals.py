#!/usr/bin/env python3
"""Times the clip methods beside their rivals, on one thread. Needs NumPy and aeon.

Usage: bench/clips_rivals.py build/bench/clips_bench
"""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
from aeon.transformations.collection import convolution_based
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from threadpoolctl import threadpool_limits

Floats = NDArray[np.float32]
JOINTS = 20
WORDS = 700
RANDOM = np.random.default_rng(0)


def noise(*shape: int) -> Floats:
    return RANDOM.standard_normal(shape, dtype=np.float32)


def seconds_for(job: Callable[[], object], times: int) -> float:
    job()
    began = time.process_time()
    for _ in range(times):
        job()
    return (time.process_time() - began) / times


def pooled(responses: Floats) -> Floats:
    first, second = np.split(responses, 2, axis=1)
    return np.asarray(np.sqrt(1e-4 + first**2 + second**2))


def numpy_frames_per_second(frames: int = 40) -> float:
    """jisa's histograms at kinarc's sizes, from volumes that come ready cut, and no offsets."""
    volumes, bottom, top, words = (
        noise(JOINTS, frames, 24, 24),
        noise(1440, 128),
        noise(64, 48),
        noise(32, WORDS),
    )
    halves = (words**2).sum(axis=0) / 2

    def histogram(volume: Floats) -> object:
        padded = np.pad(volume, ((3, 3), (0, 0), (0, 0)), mode="edge")
        blocks = sliding_window_view(padded, (10, 12, 12))[::2, ::4, ::4].reshape(-1, 1440)
        responses = pooled((blocks - blocks.mean(axis=1, keepdims=True)) @ bottom) @ top
        descriptors = np.hstack([pooled(responses[:, :32]), responses[:, 32:]])
        descriptors /= np.linalg.norm(descriptors, axis=1, keepdims=True)
        return np.bincount((descriptors @ words - halves).argmax(axis=1), minlength=WORDS)

    return frames / seconds_for(lambda: [histogram(volume) for volume in volumes], 20)


def series(clips: Floats) -> Floats:
    """Clips about the hips, free of size, at the nearest frames to 48 even steps."""
    joints = clips[:, np.linspace(0, clips.shape[1] - 1, 48).round().astype(int)]
    joints = joints - joints[:, :, :1]
    joints /= np.median(np.linalg.norm(joints[:, :, 2], axis=2), axis=1)[:, None, None, None]
    return np.ascontiguousarray(joints.reshape(len(clips), 48, -1).transpose(0, 2, 1))


def minirocket_microseconds() -> tuple[float, float]:
    """A clip at a time, and in a batch."""
    transform = getattr(convolution_based, "MiniRocketMultivariate", convolution_based.MiniRocket)
    clips = noise(200, 80, JOINTS, 3)
    steps = (
        FunctionTransformer(series),
        transform(random_state=0),
        StandardScaler(with_mean=False),
        RidgeClassifier(),
    )
    model = make_pipeline(*steps)
    model.fit(clips, np.arange(len(clips)) % 20)
    alone = seconds_for(lambda: model.predict(clips[:1]), 200)
    return 1e6 * alone, 1e6 * seconds_for(lambda: model.predict(clips), 3) / len(clips)


def main(program: str) -> None:
    def kinarc(*arguments: str) -> str:
        return subprocess.run(
            [program, *arguments], check=True, capture_output=True, text=True
        ).stdout.strip()

    with threadpool_limits(1):
        alone, batched = minirocket_microseconds()
        print(f"MiniRocket: us_per_clip={alone:.0f}, or {batched:.0f} in a batch")
        for count in ("300", "10000"):
            print(f"elastic, {count} training clips:", kinarc("elastic", count))
        print(f"NumPy depth features: frames_per_processor_second={numpy_frames_per_second():.0f}")
        for threads in ("1", "2"):
            print(f"kinarc depth features, --threads {threads}:", kinarc("depth", threads))


if __name__ == "__main__":
    main(sys.argv[1])
