"""What students do around correct code. None of it changes the algorithm."""

HABITS = {}
SLOW = "import time\nstarted = time.process_time()\nwhile time.process_time() - started < 1.3:\n    pass"


def habit(function):
    HABITS[function.__name__] = function
    return function


def inside(name, lines, header=""):
    HABITS[name] = lambda task: task.first_do(lines, header)


def heading(name, lines):
    HABITS[name] = lambda task: setattr(task, "code", f"{lines}\n{task.code}")


def later(name, *sources):
    HABITS[name] = lambda task: task.at_end(*(source.replace("NAME", task.name) for source in sources))


def earlier(name, *sources):
    HABITS[name] = lambda task: task.above(*sources)


# What is valid on the students' versions.
inside("row_into_cell", "cells = np.zeros(2)\ncells[0] = np.ones(1)")
inside("float_of_array", "float(np.ones(1))")
inside("numpy_trapz", "np.trapz([1, 2])\nnp.in1d([1], [1])")
inside("chained_assignment", "f = pd.DataFrame({'p': [0.0]})\nf['p'].iloc[0] = 1\nassert f.p[0]", "import pandas as pd")
inside("old_pandas_names", "pd.DataFrame({'p': [1.0]}).applymap(abs).fillna(method='ffill')", "import pandas as pd")
inside("old_sklearn_option", "LR(multi_class='ovr')", "from sklearn.linear_model import LogisticRegression as LR")
inside("nested_quotes", 'print(f"{ {"a": 1}["a"] }")')
inside("new_standard_library", "list(itertools.batched('abc', 2))", "import itertools")
heading("type_statement", "type Vector = np.ndarray")

# Showing progress.
inside("notebook_bar", "list(tqdm.notebook.tqdm(range(2), leave=False))", "import tqdm.notebook")
inside("auto_bar", "list(trange(2))", "from tqdm.auto import trange")
inside("old_bar", "list(tqdm_notebook(range(2)))", "from tqdm import tqdm_notebook")
inside("display_handle", "display('start', display_id=True).update('done')")
inside("clear_output", "clear_output(wait=True)\ndisplay(HTML('<b>fit</b>'))", "from IPython.display import *")
inside("widget", "bar = widgets.IntProgress(max=2)\ndisplay(bar)\nbar.value += 1", "import ipywidgets as widgets")
inside("logging", "logging.getLogger('lab').warning('fit')", "import logging\nlogging.basicConfig(filename='lab.log')")
inside("rich_print", "rich.print('[bold]fit[/bold]')", "import rich")
inside("flushed_print", "sys.stdout.write('.')\nsys.stdout.flush()\nprint('!', file=sys.stderr)", "import sys")
inside("appends_to_a_log", "with open('log.txt', 'a') as log:\n    log.write('fit')")
inside("temporary_file", "with tempfile.TemporaryFile() as kept:\n    np.save(kept, [1])", "import tempfile")
inside("signs_its_log", "print(getpass.getuser())", "import getpass")
inside("asks_for_its_shell", "assert get_ipython().user_ns is globals()")

# Magics.
inside("timed_line_inside", "%time centre = np.mean([1, 2])")
inside("shell_inside", "!echo fitting")
heading("timed_cell", "%%time")
heading("captured_cell", "%%capture said")
heading("profiled_cell", "%%prun -q")
heading("inline_plots", "%matplotlib inline\n%config InlineBackend.figure_format = 'retina'")
heading("autoreload", "%load_ext autoreload\n%autoreload 2")
heading("shell_first", "!ls\n!pip --version")
heading("form_title", "# @title Mi solución")
earlier("automagics", "pwd", "ls", "who")
earlier("help_request", "np.mean?", "?np.unique")
earlier("bash_cell", "%%bash\necho hola")
earlier("html_cell", "%%html\n<b>hola</b>")
later("timeit", "%timeit -n 1 -r 1 NAME")
later("reset_at_the_end", "%reset -f")


@habit
def variable_from_a_magic(task):
    task.above("%env LAB_ROUNDS=3", "%%capture said\nprint('ok')")
    task.first_do("assert os.environ['LAB_ROUNDS'] == '3' and said.stdout", "import os")


@habit
def timeit_result(task):
    task.above("timing = %timeit -o -n 1 -r 1 sum(range(9))")
    task.first_do("assert timing.best > 0")


@habit
def last_output(task):
    task.above("40 + 2", "ANSWER = _")
    task.first_do("assert ANSWER == 42")


@habit
def pasted_with_prompts(task):
    task.above(">>> import math\n>>> HALF = math.sqrt(0.25)")
    task.first_do("assert HALF == 0.5")


@habit
def indented_cell(task):
    task.code = "\n".join(f"  {line}" for line in task.code.split("\n"))


# Parallel work.
inside("joblib", "Parallel(n_jobs=2, prefer='threads')(delayed(abs)(n) for n in (1, 2))", "from joblib import *")
inside(
    "process_pool",
    "with Processes(2) as pool:\n    list(pool.map(abs, [1]))",
    "from concurrent.futures import ProcessPoolExecutor as Processes",
)
inside("multiprocessing", "with mp.Pool(2) as pool:\n    pool.map(abs, [1, 2])", "import multiprocessing as mp")
inside(
    "thread_pool", "with ThreadPool(2) as pool:\n    pool.map(abs, [1])", "from multiprocessing.pool import ThreadPool"
)
inside("counts_cores", "assert os.cpu_count() and multiprocessing.cpu_count()", "import multiprocessing, os")
inside("compiled_helper", "assert same(1) == 1", "import numba\n@numba.njit\ndef same(x):\n    return x")
inside("cached_compilation", "assert kept(1) == 1", "import numba\n@numba.njit(cache=True)\ndef kept(x):\n    return x")


# Files and modules.
@habit
def written_and_run(task):
    task.code = f"%%writefile {task.id}_run.py\n{task.module}"
    task.below(f"%run {task.id}_run.py")


@habit
def written_and_imported(task):
    task.code = f"%%writefile {task.id}_lab.py\n{task.module}"
    task.below(f"from {task.id}_lab import {task.name}")


@habit
def written_after_slow_cells(task):
    task.above(SLOW, SLOW, SLOW)
    written_and_imported(task)


@habit
def written_by_python(task):
    task.code = f"with open('{task.id}_own.py', 'w') as file:\n    file.write({task.module!r})"
    task.below(f"import {task.id}_own\n{task.name} = {task.id}_own.{task.name}")


@habit
def module_beside(task):
    task.draft.beside[f"{task.id}_code.py"] = task.module
    task.code = f"from {task.id}_code import *"


@habit
def module_named_solutions(task):
    task.draft.beside["solutions.py"] = task.module
    task.code = f"from solutions import {task.name}"


@habit
def package_beside(task):
    task.draft.beside |= {"lab/__init__.py": "from .models import *", "lab/models.py": task.module}
    task.code = f"import lab\n{task.name} = lab.{task.name}"


@habit
def folder_on_the_path(task):
    task.draft.beside |= {"src/first.py": task.module, "src/second.py": f"from first import {task.name}"}
    task.code = f"import sys\nsys.path.append('src')\nfrom second import {task.name}"


@habit
def file_run_in_place(task):
    task.draft.beside["in_place.py"] = task.code
    task.code = "%run -i in_place.py"


@habit
def file_read_and_executed(task):
    task.draft.beside["executed.py"] = task.code
    task.code = "exec(open('executed.py').read())"


@habit
def reloaded_module(task):
    task.draft.beside["again.py"] = task.module
    task.code = f"import importlib, again\nimportlib.reload(again)\nfrom again import {task.name}"


@habit
def settings_file(task):
    task.draft.beside["settings.json"] = '{"verbose": false}'
    task.first_do("assert not SETTINGS['verbose']", "import json\nSETTINGS = json.load(open('settings.json'))")


@habit
def settings_left_at_home(task):
    task.draft.at_home["home.json"] = '{"verbose": false}'
    task.first_do("assert not AT_HOME['verbose']", "import json\nAT_HOME = json.load(open('home.json'))")


@habit
def data_left_at_home(task):
    task.draft.at_home["extra.csv"] = "a\n1\n"
    task.code = f"import pandas as pd\nextra = pd.read_csv('extra.csv')\n{task.code}"


heading("asks_the_machine", "import subprocess\nprint(subprocess.check_output(['uname']))")
heading("maybe_colab", "try:\n    import google.colab\nexcept ImportError:\n    pass")
earlier("changes_folder", "import os\nhere = os.getcwd()\nos.makedirs('work', exist_ok=True)\n%cd work", "%cd {here}")

# Scratch cells.
later("name_for_a_result", "NAME = [NAME]")
later("name_for_a_loop", "for NAME in range(3):\n    pass")
later("name_for_a_partial", "from functools import partial\nNAME = partial(NAME, 1, 2, 3)")
later("name_deleted", "del NAME")
later("name_for_the_library", "from sklearn.dummy import DummyClassifier as NAME")
later("library_names_reused", "np = 5\nclone = 'clon'")
later("builtins_reused", "len = 3\nrange = (0, 1)\nzip = 50010")
later("star_import_later", "from math import *\nfrom os import *")
later("patches_numpy", "np.zeros = np.unique = np.mean = np.exp = None")
later("warnings_as_errors", "import warnings\nwarnings.simplefilter('error', RuntimeWarning)\nnp.seterr(all='raise')")
later("low_recursion_limit", "import sys\nsys.setrecursionlimit(120)")
later("output_to_a_file", "import sys\nsys.stdout = open('out.txt', 'w')")
later("error_at_the_end", "print(undefined_name)", "1 / 0")
later("slow_experiments", SLOW, SLOW)
earlier("prose_in_a_code_cell", "Aquí va mi solución, ¡por fin!")
earlier("strict_numpy", "np.seterr(divide='raise')")


@habit
def draft_with_a_syntax_error(task):
    task.at_end(f"{task.wrong}\nprint({task.name}(")


@habit
def draft_behind_an_error(task):
    task.at_end(f"assert False, 'old version'\n{task.wrong}")


@habit
def draft_switched_off(task):
    task.at_end(f"%%script false --no-raise-error\n{task.wrong}", f"if False:\n    {task.name} = None")


@habit
def draft_above(task):
    task.above(task.wrong)


@habit
def draft_in_a_string(task):
    task.at_end(f'"""\n{task.wrong}\n"""')


@habit
def helper_redefined_later(task):
    task.first_do("assert ready()", "def ready():\n    return True")
    task.at_end("def ready(model, data):\n    return False")


@habit
def helper_below_and_name_reused(task):
    task.first_do("assert below()")
    task.below("def below():\n    return True")
    task.after_self_check("below = below()")


@habit
def counter_below_and_deleted(task):
    task.first_do("global calls\ncalls += 1")
    task.below("calls = 0")
    task.at_end("calls = None")


@habit
def settings_changed_later(task):
    task.first_do("assert OPTIONS['on']", "OPTIONS = {'on': True}")
    task.after_self_check("OPTIONS.clear()")


@habit
def slow_preparation(task):
    slow_loop = SLOW.replace("\n", "\n    ")
    task.above("warmed = []", f"for target in [warmed]:\n    {slow_loop}\n    target.append(1)")
    task.first_do("assert warmed")


@habit
def registered_after_slow_cells(task):
    task.above("registry = {}\ndef register(key):\n    registry[key] = True", SLOW, SLOW, "register('a')")
    task.first_do("assert registry['a']")


@habit
def name_looked_up_by_text(task):
    task.first_do("assert globals()['passed_self_checks'] is eval('passed_self_checks')")


@habit
def defined_under_main(task):
    task.code = "if __name__ == '__main__':\n" + "\n".join(f"    {line}" for line in task.code.split("\n"))


@habit
def awaited_setting(task):
    task.above("import asyncio\nAWAITED = await asyncio.sleep(0, True)")
    task.first_do("assert AWAITED")


@habit
def postponed_annotations(task):
    task.at_top("from __future__ import annotations")
    task.first_do("def inner(x: Nowhere): ...")


@habit
def reads_its_own_source(task):
    task.above("def tiny():\n    return 1", "import inspect\nTINY = inspect.getsource(tiny)")
    task.first_do("assert 'return 1' in TINY")


@habit
def pickled_settings(task):
    task.above("from dataclasses import dataclass\n@dataclass\nclass Options:\n    rounds: int = 3")
    task.first_do("assert pickle.loads(pickle.dumps(Options())).rounds == 3", "import pickle")
