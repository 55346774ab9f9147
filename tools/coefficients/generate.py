"""Writes src/math/coefficients/FAMILY.h for the families named as arguments, or for all.

Run it as `./dev coefficients`.
"""

import subprocess
import sys
from multiprocessing import Pool
from pathlib import Path

from families import FAMILIES

OUTPUT = Path(__file__).resolve().parents[2] / "src/math/coefficients"


def write(family: str) -> None:
    sections = [
        "// Written by tools/coefficients/generate.py. Do not edit.\n#pragma once\n",
        '#include "math/piecewise.h"\n',
        "namespace lanewise::math::coefficients {\n",
        *FAMILIES[family](),
        "} // namespace lanewise::math::coefficients\n",
    ]
    path = OUTPUT / f"{family}.h"
    path.write_text("\n".join(sections))
    subprocess.run(["clang-format-14", "-i", path], check=True)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - FAMILIES.keys():
        sys.exit(f"no family is named {min(unknown)}; there are {', '.join(FAMILIES)}")
    with Pool() as pool:
        pool.map(write, sys.argv[1:] or FAMILIES, chunksize=1)
