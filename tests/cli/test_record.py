import time
from pathlib import Path

import pytest
from conftest import Demo
from harness import Listener, Stream, events, frame_packet, json_lines, packet, row, run, table


def test_a_killed_recording_is_whole(demo: Demo, tmp_path: Path) -> None:
    stream, path = demo.stream, tmp_path / "killed.csv"
    with Listener("record", path) as record:
        record.send([packet("/kinarc/joints", *stream.joints)])
        record.send(frame_packet("0", stream.times[k], stream.coordinates[k]) for k in range(200))
        give_up = time.monotonic() + 60
        while not path.exists() or len(table(path)) < 200:
            assert time.monotonic() < give_up
            time.sleep(0.05)
    assert Stream.read(path).coordinates == stream.coordinates[:200]


def test_a_recording_goes_on_when_the_sender_restarts(demo: Demo, tmp_path: Path) -> None:
    run("record", tmp_path / "twice.csv", stdin=demo.path.read_text() * 2)
    found = events(run("detect", demo.model, tmp_path / "twice.csv", "--json").stdout)
    assert [e["label"] for e in found] == [e["label"] for e in demo.gestures] * 2


def test_the_clock_goes_on_when_the_sender_restarts_with_new_ids(
    demo: Demo, tmp_path: Path
) -> None:
    frames = list(zip(demo.stream.times, demo.stream.coordinates, strict=True))[:150]
    rows = [row(seconds, person, *xyz) for person in "ab" for seconds, xyz in frames]
    run("record", tmp_path / "new.csv", stdin=demo.stream.header("time", "person") + "".join(rows))
    times = Stream.read(tmp_path / "new.csv").times
    assert len(times) == 300
    assert times == sorted(times)


def test_prompts_whose_labels_would_clash_are_refused_at_once(tmp_path: Path) -> None:
    done = run("record", tmp_path / "a.csv", "--prompt", "Wave,wave", status=2)
    assert "spell it one way" in done.stderr


def test_no_frames_leave_no_file(demo: Demo, tmp_path: Path) -> None:
    run("record", tmp_path / "none.csv", stdin=demo.stream.header("time"), status=1)
    assert not list(tmp_path.iterdir())


def performances(demo: Demo) -> dict[str, list[list[list[float]]]]:
    """The frames of each of one synthetic performer's gestures, and of their standing still."""
    path = demo.folder / "train/performer1/session.csv"
    stream = Stream.read(path)
    found = {"still": [stream.coordinates[:40]]}
    for label in table(path.with_suffix(".labels.csv")):
        first, last = (round(30 * float(label[key])) for key in ("start", "end"))
        found.setdefault(label["label"], []).append(stream.coordinates[first:last])
    return found


def test_prompted_recording_then_training_then_live_events(demo: Demo, tmp_path: Path) -> None:
    """The performer follows each prompt after a moment, but dozes through the first."""
    lesson, model = tmp_path / "lesson.csv", tmp_path / "lesson.kinarc"
    moves, names = performances(demo), packet("/kinarc/joints", *demo.stream.joints)
    still = moves["still"][0] + moves["still"][0][::-1]
    performed: list[tuple[str, float, float]] = []
    sent = 0
    with Listener("record", lesson, "--prompt", "wave,kick", "--background", 8) as record:
        assert record.process.stdout
        record.send([names, frame_packet("me", 0, still[0])])
        dozing = True
        while (cue := json_lines(record.process.stdout.readline())[0])["cue"] != "done":
            frames = [still[(sent + k) % 80] for k in range(round(30 * cue["until"]) + 1 - sent)]
            if cue["cue"] == "go" and not dozing:
                move = moves[cue["label"]][len(performed) // 2 % 3]
                frames[15 : 15 + len(move)] = move
                performed.append((cue["label"], (sent + 16) / 30, (sent + 16 + len(move)) / 30))
            if cue["cue"] == "free":
                frames[15 : 15 + len(moves["bow"][0])] = moves["bow"][0]
            dozing = dozing and cue["cue"] != "go"
            record.send(frame_packet("me", (sent + 1 + k) / 30, f) for k, f in enumerate(frames))
            sent += len(frames)
        assert record.process.wait() == 0

    labels = table(tmp_path / "lesson.labels.csv")
    assert sorted(label["label"] for label in labels) == ["kick"] * 5 + ["wave"] * 5
    for label, (name, start, end) in zip(labels, performed, strict=True):
        assert label["label"] == name
        assert [float(label["start"]), float(label["end"])] == pytest.approx([start, end], abs=0.2)

    run("train", lesson, "-o", model)
    show = still + moves["kick"][0] + still + moves["wave"][1] + still + moves["kick"][2] + still
    with Listener("live", model) as live:
        live.send([names, *(frame_packet("me", k / 30, f) for k, f in enumerate(show))])
        assert [event["label"] for event in events(live.stop()[0])] == ["kick", "wave", "kick"]
