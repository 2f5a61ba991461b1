import json
import os
import pty
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import Demo
from harness import command, events, json_lines, row, run, table


def test_every_command_has_help_with_examples() -> None:
    listing = run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    names = [line.strip().split("  ")[0] for line in listing.splitlines()]
    assert {"demo", "train", "detect", "evaluate", "live", "record", "play"} <= set(names)
    for name in names:
        text = run(*name.split(), "--help").stdout
        assert "--threads" in text
        assert f"kinarc {name}" in text.split("Examples:")[1]


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("dance", 2, "dance"),
        ("detect", 2, "MODEL"),
        ("detect MODEL STREAM --sensitivity 2", 2, "from 0 to 1"),
        ("detect MODEL STREAM --sensitivity juggle=1", 1, "juggle"),
        ("live MODEL --sensitivity juggle=1 --osc 0", 1, "juggle"),
        ("live MODEL --osc 70000", 2, "65535"),
        ("detect STREAM STREAM", 1, "model"),
        ("detect MODEL absent.csv", 1, "absent.csv"),
        ("train STREAM -o absent/m.kinarc", 1, "absent/m.kinarc"),
        ("train STREAM -o STREAM", 1, "not a model"),
        ("evaluate STREAM --test STREAM", 1, "twice"),
        ("evaluate STREAM --model MODEL --folds 3", 2, "only one"),
        ("record STREAM", 1, "exists already"),
    ],
)
def test_bad_input_gets_one_line(demo: Demo, words: str, status: int, cause: str) -> None:
    before = demo.path.read_bytes()
    paths = {"MODEL": demo.model, "STREAM": demo.path}
    done = run(*(paths.get(word, word) for word in words.split()), status=status)
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1
    assert cause in done.stderr
    assert demo.path.read_bytes() == before


def test_the_demo_finds_its_gestures_and_says_that_it_is_synthetic(demo: Demo) -> None:
    assert "synthetic" in demo.output
    labels = table(demo.folder / "stream.labels.csv")
    assert [event["label"] for event in demo.gestures] == [label["label"] for label in labels]


def test_the_demo_leaves_a_strangers_folder_alone(tmp_path: Path) -> None:
    (tmp_path / "stream.csv").write_text("mine")
    run("demo", "-o", tmp_path, status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_every_gesture_has_an_end_and_a_running_count(demo: Demo) -> None:
    counts: dict[str, int] = {}
    for gesture, end in zip(demo.events[::2], demo.events[1::2], strict=True):
        counts[gesture["label"]] = counts.get(gesture["label"], 0) + 1
        assert (gesture["type"], end["type"], end["id"]) == ("gesture", "end", gesture["id"])
        assert gesture["time"] in demo.stream.times
        assert gesture["start"] <= gesture["time"] <= end["time"]
        assert gesture["count"] == counts[gesture["label"]]
        assert end["duration"] == pytest.approx(end["end"] - end["start"], abs=0.002)
        assert end["range_degrees"] > 20


def test_detect_prints_only_what_is_asked_for(demo: Demo) -> None:
    assert events(run("detect", demo.model, demo.path, "--json").stdout) == demo.gestures
    assert len(run("detect", demo.model, demo.path).stdout.splitlines()) == len(demo.gestures)
    lines = json_lines(run("detect", demo.model, demo.path, "--json", "--progress").stdout)
    shares = [line["progress"] for line in lines if line["type"] == "progress"]
    assert min(shares) >= 0
    assert 0 < max(shares) <= 1


def test_files_come_out_in_order_on_any_number_of_threads(demo: Demo) -> None:
    files = [*sorted(demo.folder.glob("train/*/session.csv"), reverse=True), demo.path]
    outputs = [run("detect", demo.model, *files, "--json", "--threads", n).stdout for n in (1, 4)]
    assert outputs[0] == outputs[1]
    assert list({line["file"]: 0 for line in json_lines(outputs[0])}) == list(map(str, files))


def test_a_file_may_have_more_people_than_are_followed_at_once(demo: Demo, tmp_path: Path) -> None:
    stream, path = demo.stream, tmp_path / "passers.csv"
    passers = [row(k / 100 - 100, f"p{k}", *stream.coordinates[0]) for k in range(1500)]
    frames = [row(t, 0, *xyz) for t, xyz in zip(stream.times, stream.coordinates, strict=True)]
    path.write_text(stream.header("time", "person") + "".join(passers + frames))
    assert events(run("detect", demo.model, path, "--json").stdout) == demo.gestures


def test_a_closed_pipe_ends_quietly(demo: Demo) -> None:
    reading, writing = os.pipe()
    os.close(reading)
    words = command("detect", demo.model, demo.path)
    done = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


def test_progress_bars_are_for_terminals_alone(demo: Demo) -> None:
    assert run("detect", demo.model, demo.path).stderr == ""
    screen, terminal = pty.openpty()
    words = command("detect", demo.model, demo.path)
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(words, stdout=subprocess.DEVNULL, stderr=terminal, env=environment, check=True)
    assert b"0%  detecting" in os.read(screen, 4096)


def test_train_reports_on_each_gesture(demo: Demo, tmp_path: Path) -> None:
    model = tmp_path / "again.kinarc"
    report = json.loads(run("train", demo.folder / "train", "-o", model, "--json").stdout)
    assert report["folds"].endswith("by subject")
    assert [entry["examples"] for entry in report["classes"]] == [12] * 6
    assert model.read_bytes() == demo.model.read_bytes()


def test_evaluate_counts_a_wrong_label_as_a_confusion(demo: Demo, tmp_path: Path) -> None:
    shutil.copy(demo.path, tmp_path)
    labels = (demo.folder / "stream.labels.csv").read_text()
    (tmp_path / "stream.labels.csv").write_text(labels.replace("kick", "wave", 1))
    result = json.loads(run("evaluate", tmp_path, "--model", demo.model, "--json").stdout)
    assert result["confusions"] == [{"labelled": "wave", "detected": "kick", "count": 1}]
    assert sorted(mistake["kind"] for mistake in result["mistakes"]) == ["confused", "missed"]
    assert result["false_per_minute"] == pytest.approx(60 / demo.stream.times[-1])
    text = run("evaluate", tmp_path, "--model", demo.model, "--mistakes").stdout
    assert "wave was taken for kick 1 time" in text


def test_evaluate_says_how_it_split_the_data(demo: Demo) -> None:
    text = run("evaluate", demo.folder / "train", "--folds", 2, "--method", "cudi3d").stdout
    assert text.startswith("Measured on 2 folds by subject.")
    means = next(line for line in text.splitlines() if line.startswith("mean")).split()
    assert float(means[3]) > 0.7
