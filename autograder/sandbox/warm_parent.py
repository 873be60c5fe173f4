"""The process that imports the heavy libraries once and forks every confined process.

It is a fresh interpreter that is sent the probes, and never a solution, a check or a submission, so its forks hold
none. It runs in the students' environment, so what it imports of this package may need only NumPy and IPython.
"""

import gc
import importlib
import json
import os
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from autograder.sandbox import supervisor
from autograder.sandbox.confinement import Confinement, candidates
from autograder.sandbox.inside.cells import Notebook
from autograder.sandbox.inside.server import serve

_PRELOADED = [
    "matplotlib.pyplot",
    "sklearn.datasets",
    "sklearn.ensemble",
    "sklearn.linear_model",
    "sklearn.model_selection",
    "sklearn.pipeline",
    "sklearn.tree",
]


def main() -> None:
    launcher = socket.socket(fileno=os.dup(0))
    with os.fdopen(socket.recv_fds(launcher, 1, 1)[1][0]) as file:
        settings = json.load(file)
    gc.disable()
    warnings.simplefilter("ignore")
    # A course need not have these libraries.
    for module in _PRELOADED:
        with suppress(ImportError):
            importlib.import_module(module)
    with suppress(ImportError):
        _warm_up()
    notebook = Notebook()
    notebook.split("%time x = 1")
    try:
        notebook.load(settings["probes"])
    except Exception as error:
        launcher.send(json.dumps({"probes": f"{type(error).__name__}: {error}"[:1000]}).encode())
        return
    gc.freeze()
    gc.enable()
    # The kernel then reaps the supervisors.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with ExitStack() as cleanup, suppress(ConnectionError):
        try:
            confinement = _first_that_works(settings, cleanup)
        except (OSError, RuntimeError) as refusal:
            launcher.send(json.dumps({"refusal": str(refusal)}).encode())
            return
        launcher.send(json.dumps({"confinement": confinement.name}).encode())
        while descriptors := socket.recv_fds(launcher, 1, 2)[1]:
            channel, control = (socket.socket(fileno=descriptor) for descriptor in descriptors)
            _start(confinement, channel, control, job=partial(serve, notebook))


def _warm_up() -> None:
    """The libraries import and cache more at first use, which every fork would otherwise pay for."""
    from sklearn.base import clone
    from sklearn.linear_model import LinearRegression, LogisticRegression
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    X, y = [[0.0], [1.0], [2.0]], [0, 1, 1]
    for model in (DecisionTreeClassifier(), DecisionTreeRegressor(), LinearRegression(), LogisticRegression()):
        clone(model).fit(X, y, sample_weight=[1, 2, 3]).predict(X)


def _start(
    confinement: Confinement, channel: socket.socket, control: socket.socket, job: Callable[[socket.socket], None]
) -> None:
    with channel, control:
        supervisor.fork(partial(supervisor.watch, confinement, channel, control, job), channel)


def _first_that_works(settings: dict[str, Any], cleanup: ExitStack) -> Confinement:
    refusals = []
    for confinement in candidates(settings):
        try:
            cleanup.enter_context(confinement.prepared())
            cleanup.callback(_wait_for_supervisors)
            _try_out(confinement)
        except OSError as refusal:
            refusals.append(f"{confinement.name}: {refusal}")
        else:
            return confinement
    raise OSError("; ".join(refusals))


def _try_out(confinement: Confinement) -> None:
    channel, their_channel = socket.socketpair()
    control, their_control = socket.socketpair(type=socket.SOCK_SEQPACKET)
    _start(confinement, their_channel, their_control, job=_do_what_honest_code_does)
    with channel, control:
        if (said := channel.recv(4096)) != b"+":
            raise OSError(said.decode() or "the trial process died")


def _do_what_honest_code_does(channel: socket.socket) -> None:
    """A confinement that breaks any of these would fail correct submissions."""
    Path("trial").write_bytes(Path(str(sys.modules["numpy"].__file__)).read_bytes())
    importlib.import_module("colorsys")
    threading.Thread(target=int).start()
    channel.send(b"+")


def _wait_for_supervisors() -> None:
    with suppress(ChildProcessError):
        os.wait()
