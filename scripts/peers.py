"""Times Lamplight beside Tiled and Godot. `scripts/bench` runs it, on a display of its own."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

RUNS = 5
# The bytes of a row of the screen, and the rows and columns where the viewport is.
SCREEN_ROW = 4 * 1280
MIDDLE = (range(280, 380, 4), range(560, 720))
Command = list[str | Path]


def cost(command: Command) -> tuple[float, float]:
    """The wall time of a command, and its peak memory in MiB."""
    timed = ["/usr/bin/time", "-f", "%e %M", *map(str, command)]
    seconds, kibibytes = subprocess.run(timed, check=True, capture_output=True, text=True).stderr.split()[-2:]
    return float(seconds), int(kibibytes) / 1024


def race(work: str, theirs: Command, ours: Command, before: Callable[[], object] = lambda: None) -> None:
    """Prints each side's medians. They take turns, because a shared machine's speed drifts."""
    runs = []
    for _ in range(RUNS):
        before()
        runs.append((*cost(theirs), *cost(ours)))
    medians = [statistics.median(column) for column in zip(*runs)]
    row(work, *(f"{wall:.2f} s, {memory:.0f} MiB" for wall, memory in (medians[:2], medians[2:])))


@contextmanager
def running(*command: str | Path) -> Iterator[int]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process.pid
        finally:
            process.kill()


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def settle(process: int) -> float:
    """Waits until a process has all but stopped working, and gives the CPU time that it has used."""
    for _ in range(120):
        before = cpu_seconds(process)
        time.sleep(1)
        if cpu_seconds(process) - before < 0.03:
            return cpu_seconds(process)
    raise TimeoutError("a program never became idle")


def press(process: int, *keys: str) -> float:
    """The CPU time that some keys cost."""
    before = settle(process)
    subprocess.run(["xdotool", "key", *keys], check=True)
    return settle(process) - before


def tiled_repaint(tmx: Path) -> str:
    """Only its least zoom shows the whole map. Hiding the grid makes it paint that again."""
    with running("tiled", tmx) as tiled:
        press(tiled, *["ctrl+minus"] * 12)
        times = [press(tiled, "ctrl+g") for _ in range(2 * RUNS)]
    return f"{1000 * statistics.median(times[::2]):.0f} ms of CPU"


def shows_picture(screen: Path) -> bool:
    """It reads the X server's own memory, because a screenshot would take one of the two cores."""
    rows, columns = MIDDLE
    with screen.open("rb") as file:
        first = file.seek(-720 * SCREEN_ROW, os.SEEK_END) + 4 * columns.start
        pixels = b"".join(os.pread(file.fileno(), 4 * len(columns), first + y * SCREEN_ROW) for y in rows)
    # The panels and the pointer are grey.
    colours = (colour.to_bytes(4, "little")[:3] for colour in set(memoryview(pixels).cast("I")))
    return sum(max(colour) - min(colour) > 40 for colour in colours) > 10


def start(lamplight: str, screen: Path) -> float:
    """The seconds until the sample is on the screen."""
    while shows_picture(screen):
        time.sleep(0.1)
    began = time.monotonic()
    with running(lamplight):
        while not shows_picture(screen):
            if time.monotonic() - began > 60:
                raise TimeoutError("the editor never showed the sample")
            time.sleep(0.01)
        return time.monotonic() - began


def rest(lamplight: str) -> float:
    """The share of a core that an idle editor takes."""
    with running(lamplight) as editor:
        before = settle(editor)
        time.sleep(10)
        return (cpu_seconds(editor) - before) / 10


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def compare(lamplight: str, work: Path, screen: Path) -> None:
    project, tmj = work / "project", work / "out.tmj"
    row("Work", "Tiled", "Lamplight")
    row("---", "---", "---")
    export: Command = ["tiled", "--export-map", "json"]
    for side in (2048, 1024):
        tmx = work / f"big_{side}.tmx"
        race(
            f"Import {side}x{side} from TMX",
            [*export, tmx, tmj],
            [lamplight, "import", tmx, "-o", project],
            lambda: shutil.rmtree(project, ignore_errors=True),
        )

    native = next(project.glob("maps/*.json"))
    one_line = native.read_bytes().replace(b"\n", b"")
    race(
        "Load and save 1024x1024",
        [*export, work / "big_1024.tmj", tmj],
        [lamplight, "fmt", native],
        lambda: native.write_bytes(one_line),
    )

    small, png = work / "big_256.tmx", work / "out.png"
    ours: Command = [lamplight, "render", small, "--look", "art", "-o", png]
    race("Draw 256x256 to a PNG", ["tmxrasterizer", small, png], ours)
    row("Repaint all of 1024x1024", tiled_repaint(work / "big_1024.tmx"), "see below")

    row("Start to the sample's first frame, shader cache empty", "", f"{start(lamplight, screen):.2f} s")
    row("Idle editor", "", f"{rest(lamplight):.1%} of a core")
    shown = statistics.median(start(lamplight, screen) for _ in range(RUNS))
    row("Start to the sample's first frame, shader cache filled", "", f"{shown:.2f} s")


def compare_with_godot(lamplight: str, godot: str, work: Path) -> None:
    """Draws the same town from the same camera in both. Each names its device, so that a reader can see that they agree."""
    bench = [lamplight, "bench", "--json", "--only", "hundred-lamps"]
    project = work / "hundred-lamps"
    subprocess.run([*bench, "--pictures", work], check=True, capture_output=True)
    shutil.copy(Path(__file__).with_name("godot_fastest.cfg"), project / "override.cfg")
    subprocess.run([godot, "--path", project, "--headless", "--import"], check=True, capture_output=True)
    frames: Command = [godot, "--path", project, "--audio-driver", "Dummy", "--resolution", "1280x720"]
    frames += ["--script", Path(__file__).with_name("godot_frames.gd"), "--", "res://Benchmark.tscn", "Benchmark", work / "godot.png"]
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(json.loads(subprocess.run(bench, check=True, capture_output=True).stdout))
        lines = subprocess.run(frames, check=True, capture_output=True, text=True).stdout.splitlines()
        theirs.append(next(json.loads(line) for line in lines if line.startswith("{")))
    row("Work", f"Godot {theirs[0]['version']} on {theirs[0]['device']}", f"Lamplight on {ours[0]['device']}")
    row("---", "---", "---")
    times = ([run["milliseconds"] for run in theirs], [run["figures"][0]["milliseconds"] for run in ours])
    row("A frame with 100 shadowed lamps", *(f"{statistics.median(own):.1f} ms" for own in times))


def main() -> None:
    lamplight, generator, screen, *godot = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder, running("openbox"):
        for name in ("CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR"):
            os.environ[f"XDG_{name}"] = folder
        for side in (256, 1024, 2048):
            subprocess.run([sys.executable, generator, str(side), folder], check=True)
        os.environ["MESA_SHADER_CACHE_DIR"] = folder
        compare(lamplight, Path(folder), Path(screen))
        if godot:
            print(flush=True)
            compare_with_godot(lamplight, godot[0], Path(folder))
    print(flush=True)
    subprocess.run([lamplight, "bench"], check=True)


if __name__ == "__main__":
    main()
