from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import Json, Stream, events, run


@dataclass
class Demo:
    """What `kinarc demo` leaves, and what `detect --segments` finds in its stream."""

    output: str
    folder: Path
    model: Path
    path: Path
    stream: Stream
    events: list[Json]

    @property
    def gestures(self) -> list[Json]:
        return [event for event in self.events if event["type"] == "gesture"]


@pytest.fixture(scope="session")
def demo(tmp_path_factory: pytest.TempPathFactory) -> Demo:
    folder = tmp_path_factory.mktemp("demo")
    output = run("demo", "-o", folder).stdout
    model, path = folder / "gestures.kinarc", folder / "stream.csv"
    found = events(run("detect", model, path, "--segments", "--json").stdout)
    return Demo(output, folder, model, path, Stream.read(path), found)
