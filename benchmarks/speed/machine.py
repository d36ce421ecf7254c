"""What the figures were measured on."""

import platform
from importlib.metadata import version

import psutil
from llvmlite.binding import get_host_cpu_name

from flexdoc_cli.threads import thread_count


def describe_machine() -> str:
    """One sentence on the hardware and the libraries."""
    names = ("numpy", "scipy", "numba", "scikit-learn")
    return (
        f"Measured on {thread_count()} cores ({platform.machine()}, {get_host_cpu_name()}) and "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, under {platform.system()}, with Python "
        f"{platform.python_version()}, {', '.join(f'{name} {version(name)}' for name in names)}.\n"
    )
