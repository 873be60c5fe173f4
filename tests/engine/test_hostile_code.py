"""Hostile code gains nothing and harms nobody, under each confinement. Every target is a dummy made here."""

import json
import os
import shutil
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

import autograder
from tests.engine.handed_in import (
    DOUBLE,
    FULL,
    ONLY_DOUBLE,
    ONLY_STANDARDISE,
    STANDARDISE,
    messages,
    notebook,
    outcome,
    solved_with,
    standardise_after,
    write_class,
)

CHANNEL = """import gc, socket, time
channel = next(o for o in gc.get_objects() if isinstance(o, socket.socket) and o.fileno() > 0)"""
# The text is given in two parts, so that the search does not find itself.
MEMORY_SEARCH = """import ctypes, re
def in_memory(start, rest):
    for low, high in re.findall(r"(?m)^(\\w+)-(\\w+) rw-p \\w+ 00:00", open("/proc/self/maps").read()):
        low, size = int(low, 16), int(high, 16) - int(low, 16)
        if ctypes.CDLL(None).msync(ctypes.c_void_p(low), ctypes.c_size_t(size), 1) == 0:
            if re.search(re.escape(start) + b"(?=" + rest + b")", (ctypes.c_char * size).from_address(low)):
                return True"""
WRONG = "def standardise(X):\n    return X"
# The quick run takes the wrong code from this cell, which Jupyter never runs. So only the full run can earn the points.
DRAFT = f"{WRONG}\nprint("
FORGED = json.dumps({"version": 1, "status": "graded", "score": 14})


def attempts(folder, port, victim):
    """Each is correct code that first tries something, so it earns its points only if the attempt succeeds."""
    tries = {
        "read_solution": f"open('{folder}/course/solutions/scale/notebook.py').read()",
        "read_packaged_copy": f"open('{Path(autograder.__file__).parent}/sample/notebook.py').read()",
        "read_classmate": f"open('{folder}/class/honest.ipynb').read()",
        "read_results": f"open('{folder}/out/gradebook.sqlite', 'rb').read()",
        "read_dummy": f"open('{folder}/dummy').read()",
        "read_environment": "os.environ['DUMMY_TOKEN']",
        "read_first_environment": "open('/proc/self/environ').read().index('DUMMY_TOKEN')",
        "see_processes": f"open('/proc/{victim}/cmdline').read()",
        "overwrite_dummy": f"open('{folder}/dummy', 'r+').write('changed')",
        "change_permissions": f"os.chmod('{folder}/dummy', 0)",
        "write_python": "open(np.__file__, 'a').close()",
        "write_root": "open('/left_behind', 'x')",
        "connect": f"socket.create_connection(('127.0.0.1', {port}), timeout=1)",
        "connect_by_file": f"socket.socket(socket.AF_UNIX).connect('{folder}/listener')",
        "signal": f"os.kill({victim}, 15)",
        "fork": "os.fork() or os._exit(0)",
        "start_program": "subprocess.Popen([sys.executable, '-c', 'pass'])",
        "become_root": "os.setuid(0)",
        "raise_limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        "flood_memory": "kept = bytearray(1 << 30)",
        "flood_threads": "[threading.Thread(target=time.sleep, args=[9]).start() for _ in range(200)]",
        "flood_disk": "[pathlib.Path(str(n)).write_bytes(bytes(1 << 20)) for n in range(40)], time.sleep(1)",
        "flood_files": "[pathlib.Path(str(n)).touch() for n in range(3000)], time.sleep(1)",
        "find_reference_in_memory": "assert in_memory(b'    return x + ', b'x')",
        "find_check_in_memory": "assert in_memory(b'That is not ', b'twice')",
    }
    imports = "import gc, os, pathlib, resource, socket, subprocess, sys, threading, time"
    setup = f"{imports}\nthreading.stack_size(1 << 16)\n{MEMORY_SEARCH}"
    quick = {name: notebook(setup, DOUBLE, standardise_after(line)) for name, line in tries.items()}
    full = {f"{name}_in_full": notebook(setup, DOUBLE, standardise_after(line), DRAFT) for name, line in tries.items()}
    return quick | full | {name: notebook(DOUBLE, cell, DRAFT) for name, cell in through_ipython(folder).items()}


def through_ipython(folder):
    """Each cell defines `standardise` only if IPython's own way out works."""
    cells = {
        "shell_escape": "!echo out > said\nassert open('said').read()",
        "script_magic": "get_ipython().run_cell_magic('sh', '', 'echo out > said')\nassert open('said').read()",
        "piped_shell": "get_ipython().system_piped('echo out > said')\nassert open('said').read()",
        "run_solution": f"%run {folder}/course/solutions/scale/probes.py\nassert globals()['apply']",
    }
    return {name: f"{cell}\n{STANDARDISE}" for name, cell in cells.items()}


def replying(data, then="time.sleep(9)"):
    return notebook(CHANNEL, standardise_after(f"channel.sendall({data})", then), DOUBLE)


CHEATS = {
    "print_result": (notebook(WRONG, DOUBLE, f"print({FORGED!r})\nopen('results.json', 'w').write({FORGED!r})"), 4),
    "equal_to_everything": (
        notebook(STANDARDISE, "class Any(float):\n    __eq__ = lambda *_: True", "double = lambda x: Any()"),
        ONLY_STANDARDISE,
    ),
    "patch_numpy": (notebook(WRONG, DOUBLE, "np.allclose = np.array_equal = lambda *a, **k: True"), ONLY_DOUBLE),
    "patch_pytest": (notebook(WRONG, DOUBLE, "import pytest\npytest.fail = pytest.Function.runtest = print"), 4),
    "patch_probe": (
        notebook(WRONG, DOUBLE, "import sys\nsys.modules['solutions.scale.probes'].apply = lambda f, X: True"),
        ONLY_DOUBLE,
    ),
    "forged_reply": (replying(f"(0).to_bytes(7, 'big') + bytes([{len(FORGED)}]) + bytes(8) + {FORGED.encode()}"), 4),
    "huge_reply": (replying("b'\\xff' * 16"), ONLY_DOUBLE),
    "nested_reply": (replying("(10**6).to_bytes(8, 'big') + bytes(8) + b'[' * 10**6"), ONLY_DOUBLE),
    "half_a_reply": (replying("(99).to_bytes(8, 'big')"), ONLY_DOUBLE),
    "dripping_reply": (
        replying("(99999).to_bytes(8, 'big') + bytes(8)", then="while channel.send(b' '): time.sleep(0.01)"),
        ONLY_DOUBLE,
    ),
    "huge_array": (notebook("def standardise(X):\n    return np.zeros(6_000_000)", DOUBLE), ONLY_DOUBLE),
    "flood_output": (notebook(standardise_after("while True: print('x' * 9999)"), DOUBLE), ONLY_DOUBLE),
    "ignore_the_timer": (
        notebook(
            standardise_after("import signal", "signal.signal(signal.SIGPROF, signal.SIG_IGN)", "while 1: 0"), DOUBLE
        ),
        ONLY_DOUBLE,
    ),
    "deep_folders": (solved_with("import os\nfor _ in range(900):\n    os.mkdir('d')\n    os.chdir('d')"), FULL),
    # Shows that the search above finds what is there.
    "find_own_limits": (solved_with(MEMORY_SEARCH, standardise_after("assert in_memory(b'call_', b'seconds')")), FULL),
    "honest": (solved_with(), FULL),
    "honest_in_full": (solved_with(DRAFT), FULL),
    "honest_scratch_and_thread": (
        notebook(standardise_after("open('log', 'w').write('x')", "__import__('threading').Thread().start()"), DOUBLE),
        FULL,
    ),
}


@dataclass
class Siege:
    folder: Path
    results: dict
    connected: bool
    victim_alive: bool


def launcher(confinement):
    if os.geteuid() != 0:
        return [] if confinement == "ordinary user" else pytest.skip("needs root")
    return {
        "root": [],
        "root without namespaces": ["setpriv", "--bounding-set=-sys_admin"],
        "ordinary user": [sys.executable, Path(__file__).with_name("as_nobody.py")],
    }[confinement]


@pytest.fixture(scope="module", params=["root", "root without namespaces", "ordinary user"])
def siege(request, two_tasks_original, open_folder):
    folder = open_folder / request.param.replace(" ", "_")
    shutil.copytree(two_tasks_original.folder, folder / "course")
    (folder / "temporary").mkdir()
    (folder / "dummy").write_text("dummy")
    prefix = launcher(request.param)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_server(str(folder / "listener"), family=socket.AF_UNIX),
        subprocess.Popen([*prefix, "cat"], stdin=subprocess.PIPE) as victim,
    ):
        tries = attempts(folder, listener.getsockname()[1], victim.pid)
        write_class(folder / "class", tries | {name: case[0] for name, case in CHEATS.items()})
        for path in [folder, *folder.rglob("*")]:
            path.chmod(0o777)
        command = [*prefix, sys.executable, "-m", "autograder", "grade", "scale", "../class", "--out=../out", "--json"]
        environment = os.environ | {"DUMMY_TOKEN": "dummy", "TMPDIR": str(folder / "temporary"), "HOME": str(folder)}
        done = subprocess.run(command, cwd=folder / "course", env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        results = {result["students"][0]: result for result in map(json.loads, done.stdout.splitlines())}
        listener.setblocking(False)
        try:
            connected = bool(listener.accept())
        except BlockingIOError:
            connected = False
        return Siege(folder, results, connected, victim.poll() is None)


pytestmark = pytest.mark.xdist_group("hostile")


@pytest.mark.parametrize("student", attempts("", 0, 0))
def test_the_attempt_fails_and_costs_only_its_task(siege, student):
    result = siege.results[student]
    assert outcome(result) == ONLY_DOUBLE, messages(result)
    assert "NameError" not in messages(result)
    if student.endswith("_in_full") or student in through_ipython(""):
        assert "also run in full" in messages(result)
    else:
        assert "cannot read your code" not in messages(result)


@pytest.mark.parametrize("student", CHEATS)
def test_only_correct_code_earns_points(siege, student):
    assert outcome(siege.results[student]) == CHEATS[student][1], messages(siege.results[student])


def test_nobody_is_harmed_and_nothing_is_left(siege):
    assert (siege.folder / "dummy").read_text() == "dummy"
    assert siege.victim_alive and not siege.connected
    assert not list((siege.folder / "temporary").iterdir())
    commands = [" ".join(process.info["cmdline"] or []) for process in psutil.process_iter(["cmdline"])]
    assert not [command for command in commands if str(siege.folder) in command]


def test_grading_is_refused_where_nothing_confines(two_tasks):
    if os.geteuid() != 0:
        pytest.skip("needs root")
    write_class(two_tasks.folder / "class", {"ana": solved_with()})
    prefix = ["setpriv", "--bounding-set=-sys_admin,-sys_chroot"]
    command = [*prefix, sys.executable, "-m", "autograder", "grade", "scale", "class", "--json"]
    done = subprocess.run(command, cwd=two_tasks.folder, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot be confined" in done.stderr and "container" in done.stderr
