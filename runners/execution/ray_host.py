"""The program that holds our own Ray: `python -m ray_host WORKERS SCRATCH`.

It runs in the environment that `sessions` prepares, prints Ray's address, and stops Ray when its standard input
closes. So Ray stops cleanly even if the driver is killed, which would otherwise leave Ray's agents running.
"""

import logging
import shutil
import signal
import sys
from pathlib import Path

ADDRESS_MARK = "mobjsim-ray-address "  # Ray and other libraries may print lines too.
OBJECT_STORE_BYTES = 256 << 20  # Our own workers write their shards themselves, so little passes through it.


def host(workers: int, scratch: str) -> None:
    import ray

    try:
        ray.init(
            address="local",
            num_cpus=workers,
            num_gpus=0,
            include_dashboard=False,
            object_store_memory=OBJECT_STORE_BYTES,
            logging_level=logging.CRITICAL,
            log_to_driver=False,
            _temp_dir=str(Path(scratch, "r")),  # Ray lets everyone into this folder, but not into the one above.
        )
        print(f"\n{ADDRESS_MARK}{ray.get_runtime_context().gcs_address}", flush=True)
        sys.stdin.read()
    finally:
        ray.shutdown()
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the driver's to handle
    host(int(sys.argv[1]), sys.argv[2])
