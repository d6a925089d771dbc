"""How many CPUs this process may really use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cpus(root: Path = Path("/")) -> int:
    """Those that it may run on, but no more than a container's quota pays for."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *(max(math.ceil(quota), 1) for quota in quotas(root))])


def quotas(root: Path) -> Iterator[float]:
    """Of the process's control group and those above it, in either version of Linux's layout."""
    lines, top = [], root / "sys/fs/cgroup"
    with suppress(OSError):
        lines = (root / "proc/self/cgroup").read_text(encoding="utf-8", errors="replace").splitlines()
    for _, controllers, path in (line.split(":", 2) for line in lines if line.count(":") >= 2):
        if not controllers or "cpu" in controllers.split(","):
            group = Path(path.lstrip("/"))
            names = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            for folder in (top / controllers / above for above in (group, *group.parents)):
                with suppress(OSError, ValueError):  # "max" stands for no limit
                    quota, period = map(int, " ".join((folder / name).read_text() for name in names).split())
                    if quota > 0:
                        yield quota / period
