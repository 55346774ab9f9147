"""Times lines in one run of benchdnn."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile

# A row starts with its name, and its first "minimum (median)" is Lanewise's.
ROW = re.compile(r"^line(\d+) .*? ([\d.]+) \([\d.]+\)", re.MULTILINE)


def time_lines(benchdnn: Path, lines: Iterable[str], milliseconds: int) -> dict[str, float]:
    """The minimum ns per element of each, on one thread."""
    distinct = list(dict.fromkeys(lines))
    with NamedTemporaryFile("w") as batch:
        batch.writelines(f'{line}_n"line{number}"\n' for number, line in enumerate(distinct))
        batch.flush()
        options = ["--mode=P", "--threads=1", f"--max-ms-per-prb={milliseconds}"]
        command = [str(benchdnn.resolve()), *options, f"--batch={batch.name}"]
        run = subprocess.run(command, capture_output=True, text=True)
    times = {distinct[int(number)]: float(time) for number, time in ROW.findall(run.stdout)}
    if len(times) < len(distinct):
        reasons = [line for line in run.stdout.splitlines() if "__REPRO" in line]
        summary = f"cliffs: benchdnn timed {len(times)} of {len(distinct)} lines"
        sys.exit("\n".join([f"{summary}, and returned {run.returncode}", *reasons, run.stderr]))
    return times
