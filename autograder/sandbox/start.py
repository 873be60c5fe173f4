"""The script by which the students' Python becomes the warm parent.

It loads this package by its place, since the folder around it holds the instructor's libraries.
"""

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    package = sys.modules["autograder"] = ModuleType("autograder")
    package.__path__ = [str(Path(__file__).parents[1])]
    importlib.import_module("autograder.sandbox.warm_parent").main()
    # Tearing the libraries down would keep the caller waiting.
    os._exit(0)
