"""What stands in for Colab's own package and for pools of processes. Neither can be had in confinement."""

import concurrent.futures
import concurrent.futures.process
import multiprocessing.context
import multiprocessing.pool
import sys
import threading
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock


class _Colab(MetaPathFinder, Loader):
    """Every `google.colab` module imports, and everything in it does nothing."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_colab = name == "google" or name.split(".")[:2] == ["google", "colab"]
        return ModuleSpec(name, self, is_package=True) if is_colab else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = MagicMock().__getattr__


class _Executor(concurrent.futures.ThreadPoolExecutor):
    """One thread, so that the work is done in the same order each time."""

    def __init__(
        self, max_workers: Any = None, mp_context: Any = None, initializer: Any = None, initargs: Any = (), **_: Any
    ) -> None:
        super().__init__(1, initializer=initializer, initargs=initargs)


class _Pool(multiprocessing.pool.ThreadPool):
    def __init__(self, processes: Any = None, initializer: Any = None, initargs: Any = (), *_: Any, **__: Any) -> None:
        super().__init__(1, initializer, initargs)


def install() -> None:
    sys.meta_path.append(_Colab())
    for module in (concurrent.futures, concurrent.futures.process):
        vars(module)["ProcessPoolExecutor"] = _Executor
    vars(multiprocessing)["Pool"] = _Pool
    context: Any = multiprocessing.context.BaseContext
    # Even a pool of threads asks for a lock between processes, which needs shared memory.
    context.Pool, context.Lock = staticmethod(_Pool), staticmethod(threading.Lock)
