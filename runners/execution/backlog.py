"""The runs still to do, handed out in blocks whose size follows the time that earlier blocks took."""

from collections import deque

from .blocks import Finished, Job

BLOCK_SECONDS = 2.0  # long enough to hide a task's cost, short enough that a fault loses little
BLOCKS_IN_A_SECOND = 50  # at most, for the driver to take in; a large cluster gets longer ones
FIRST_BLOCK_MOBJ_TICS = 5_000_000  # about a quarter of a second on the exact path
GROWTH = 16
LEAST_DRIVER_SECONDS = 0.001  # for a block, which is about what Ray takes to send a task and fetch its result
SECONDS_FOR_A_NEW_CPU = 60  # A cloud takes about this long to start a node, so less work is not worth asking for one.


class Backlog:
    def __init__(self, job: Job, missing: list[range]) -> None:
        self._missing, self._shard_size, self._workers = deque(missing), job.most_runs, 1
        self._size = max(FIRST_BLOCK_MOBJ_TICS // max(job.study.rows_per_run * job.study.tics, 1), 1)
        self.seconds_per_run: float | None = None
        self._block_seconds, self._driver_seconds = 0.0, 0.0

    def __len__(self) -> int:
        return sum(map(len, self._missing))

    @property
    def is_one_block(self) -> bool:
        return len(self) <= min(self._size, self._shard_size)

    def take(self, workers: int = 1, *, is_one_shard: bool = True) -> range:
        """With several workers, blocks shrink towards the end, so that all finish together."""
        size = min(self._size, self._shard_size) if is_one_shard else self._size
        if workers > 1:
            size = min(size, max(len(self) // (2 * workers), size // GROWTH, 1))
        self._workers, runs = workers, self._missing.popleft()
        if runs[size:]:
            self._missing.appendleft(runs[size:])
        return runs[:size]

    def usable_cpus(self) -> int:
        """Says how many CPUs have enough work left to be worth starting, and would not outrun the driver."""
        worth_starting = len(self) * (self.seconds_per_run or 0) / SECONDS_FOR_A_NEW_CPU
        return int(min(worth_starting, self._block_seconds / max(self._driver_seconds, 1e-6)))

    def learn_from(self, block: Finished, driver_seconds: float) -> None:
        """`driver_seconds` is the time that the driver took to store the block."""
        self._block_seconds += block.seconds
        self._driver_seconds += max(driver_seconds, LEAST_DRIVER_SECONDS)
        self.seconds_per_run = max(block.seconds, 1e-6) / len(block.runs)
        seconds = max(BLOCK_SECONDS, self._workers / BLOCKS_IN_A_SECOND)
        self._size = max(min(int(seconds / self.seconds_per_run), GROWTH * self._size), 1)
