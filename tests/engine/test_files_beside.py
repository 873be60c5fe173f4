"""The modules and data handed in beside a notebook go with it, to where its code looks for them."""

import io
import subprocess
import sys
from functools import partial
from pathlib import PurePosixPath

import pytest

from autograder.authoring.handout import Handout, Task
from autograder.collect.choose import choose_work
from autograder.collect.entries import Entry
from tests.engine.handed_in import DOUBLE, notebook, zipped

STUB = "def double(x):\n    raise NotImplementedError(\"Task 'double' is not done yet\")"
HANDOUT = Handout(
    assignment="scale",
    tasks={"double": Task(title="", points=1, name="double")},
    code_cells=[STUB],
    setup_cells=[],
    text_cells=[],
)
BY_FACTOR = "def double(x):\n    return FACTOR * x"


def chosen(files, handout=HANDOUT):
    contents = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    entries = [Entry(PurePosixPath("ana", name), len(c), partial(io.BytesIO, c)) for name, c in contents.items()]
    return choose_work(entries, handout)


WORKING = {
    "star": ("from st import *", {"st.py": DOUBLE}),
    "star below the stub": (f"{STUB}\nfrom st import *", {"st.py": DOUBLE}),
    "chain": ("from st import double", {"st.py": f"from u import *\n{BY_FACTOR}", "u.py": "FACTOR = 2"}),
    "cycle": ("from st import double", {"st.py": f"import u\n{DOUBLE}", "u.py": "import st"}),
    "list": ("import os, u as v, st\ndouble = st.double", {"st.py": DOUBLE, "u.py": "x = 1"}),
    "brackets": ("from p import (\n  u,  # one\n  st,\n)\ndouble = st.double", {"p/st.py": DOUBLE, "p/u.py": ""}),
    "package": (
        "from p import double",
        {
            "p/__init__.py": "from .q.st import double",
            "p/q/__init__.py": "",
            "p/q/st.py": f"from .. import u\nfrom . import v\nfrom ..u import FACTOR\n{BY_FACTOR}",
            "p/q/v.py": "",
            "p/u.py": "FACTOR = 2",
        },
    ),
    "__all__": ("from p import *\ndouble = st.double", {"p/__init__.py": "__all__ = ['st']", "p/st.py": DOUBLE}),
    "sys.path": (
        "import sys\nsys.path.append('src')\nfrom st import double",
        {"old/st.py": "double = abs", "src/st.py": f"from u import FACTOR\n{BY_FACTOR}", "src/u.py": "FACTOR = 2"},
    ),
    "on the drive": ("import sys\nsys.path.append('/content/drive/x')\nfrom st import *", {"x/st.py": DOUBLE}),
    "chdir": ("import os\nos.chdir('src')\nfrom st import double", {"src/st.py": DOUBLE}),
    "folder lost by the LMS": ("from src.st import double", {"st.py": DOUBLE}),
    "numbered by the LMS": ("from st import double", {"st-1.py": DOUBLE}),
    "zipped": ("from p.st import double", {"code.zip": zipped({"p/st.py": DOUBLE})}),
    "exec": ("exec(open('lib/my code.py').read())", {"lib/my code.py": DOUBLE}),
    "importlib": ("import importlib\ndouble = importlib.import_module('p.st').double", {"p/st.py": DOUBLE}),
    "runpy": ("import runpy\ndouble = runpy.run_path('./st.py')['double']", {"st.py": DOUBLE}),
    "not the standard library": (f"from random import choice\n{DOUBLE}\nimport p.random", {"p/random.py": "x = 1"}),
    "data": (f"FACTOR = int(open('data/f.txt').read())\n{BY_FACTOR}", {"data/f.txt": "2"}),
    "data without its folder": (f"FACTOR = int(open('data/f.txt').read())\n{BY_FACTOR}", {"f.txt": "2"}),
    "joined": (f"import os\nFACTOR = int(open(os.path.join('d', 'f.txt')).read())\n{BY_FACTOR}", {"d/f.txt": "2"}),
    "pattern": (f"import glob\nFACTOR = len(glob.glob('*.csv'))\n{BY_FACTOR}", {"a.csv": "1", "b.csv": "1"}),
    "listed": (f"import os\nFACTOR = len(os.listdir('d'))\n{BY_FACTOR}", {"d/a": "1", "d/b": "1"}),
    "a module's data": (
        "from st import *",
        {"st.py": f"FACTOR = len(open('f.json').read())\n{BY_FACTOR}", "f.json": "{}"},
    ),
}


@pytest.mark.parametrize("habit", WORKING)
def test_the_code_runs_with_what_was_kept(habit, tmp_path):
    code, beside = WORKING[habit]
    work = chosen({"a.ipynb": notebook(code), **beside})
    assert (work.code, work.doubt) == (code, None)
    for name, content in ({name: text.encode() for name, text in work.modules.items()} | work.files).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    subprocess.run([sys.executable, "-S", "-c", f"{code}\nassert double(4) == 8"], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "line", ["%run st.py", "%run -i ./st.py", "%run st", "get_ipython().run_line_magic('run', 'st')"]
)
def test_a_script_that_is_run_is_a_module(line):
    work = chosen({"a.ipynb": notebook(line), "st.py": DOUBLE + "\n", "other.py": "x = 1"})
    assert (work.code, work.modules, work.files) == (line, {"st.py": DOUBLE}, {})


def test_a_notebook_that_is_run_goes_with_the_one_that_runs_it():
    work = chosen({"a.ipynb": notebook("%run lib.ipynb"), "lib.ipynb": notebook(DOUBLE)})
    assert (work.code, list(work.files)) == ("%run lib.ipynb", ["lib.ipynb"])


@pytest.mark.parametrize(("name", "content"), [("final.ipynb", "{"), ("final.py", DOUBLE)])
def test_a_file_that_is_only_mentioned_is_not_used(name, content):
    work = chosen({"a.ipynb": notebook("double = abs", f"files.download('{name}')"), name: content})
    assert name in work.doubt and not (work.modules or work.files)


@pytest.mark.parametrize("cell", ["%time double = lambda x: 2 * x", f"  {DOUBLE}", DOUBLE])
def test_any_definition_below_the_stub_is_work(cell):
    assert cell in chosen({"a.ipynb": notebook(STUB), "b.ipynb": notebook(STUB, cell), "b.pdf": "%PDF"}).code


def test_one_file_is_kept_at_few_places():
    paths = " ".join(f"'{number}/b.csv'" for number in range(50_000))
    assert len(chosen({"a.ipynb": notebook(DOUBLE, paths), "b.csv": "1"}).files) == 5


def test_no_path_leaves_the_notebooks_folder():
    code = f"open('../data/a.csv')\nopen('/content/b.csv')\nopen('b.csv/b.csv')\nfrom ...st import x\n{DOUBLE}"
    work = chosen({"nb/a.ipynb": notebook(code), "data/a.csv": "1", "nb/b.csv": "2", "st.py": "x = 1"})
    assert (work.files, list(work.modules)) == ({"a.csv": b"1", "b.csv": b"2"}, ["st.py"])


def test_data_past_the_limit_is_left_out_and_named():
    code = f"open('big.csv'), open('small.csv'), open('other.csv')\n{DOUBLE}"
    work = chosen(
        {"a.ipynb": notebook(code), "big.csv": "1" * (5 << 19), "other.csv": "1" * (1 << 20), "small.csv": "1"}
    )
    assert work.files.keys() == {"small.csv", "other.csv"}
    assert "big.csv" in work.notes[0]
