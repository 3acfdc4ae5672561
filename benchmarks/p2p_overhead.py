"""Is intranode-p2p within 5% of a plain C loop of MPI_Send and MPI_Recv at 128 MiB?

python -m benchmarks.p2p_overhead [--mpicc mpicc --launcher "srun -n 2 --cpu-bind=sockets"]
"""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.side_by_side import PROGRAMS, medians, output_of, reported

LARGEST_DIFFERENCE = 0.05
BIN = Path(sys.executable).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mpicc", default=BIN / "mpicc", help="of the MPI library that mpi4py uses")
    parser.add_argument("--launcher", type=shlex.split, help="starts two ranks")
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    if not arguments.launcher:
        arguments.launcher = [BIN / "mpiexec.gforker", "-n", "2"]
        os.environ["UCX_TLS"] = "self,sm"  # opens no port

    with tempfile.TemporaryDirectory() as folder:
        c_loop = Path(folder) / "p2p_overhead"
        output_of(arguments.mpicc, "-O3", Path(__file__).with_suffix(".c"), "-o", c_loop)
        reproducer = [*arguments.launcher, sys.executable, PROGRAMS / "intranode_p2p.py"]
        ours, plain = medians(
            lambda: reported("time_value", output_of(*reproducer)),
            lambda: median(map(float, output_of(*arguments.launcher, c_loop).split())),
            arguments.rounds,
        )
    print(f"intranode-p2p {ours * 1e3:.2f} ms, plain C {plain * 1e3:.2f} ms, ratio {ours / plain:.3f}")
    if abs(ours / plain - 1) > LARGEST_DIFFERENCE:
        raise SystemExit(f"Missed the target: within {LARGEST_DIFFERENCE:.0%}")


if __name__ == "__main__":
    main()
