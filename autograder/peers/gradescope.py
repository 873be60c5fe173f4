"""A Gradescope autograder zip, which installs and runs this engine."""

from pathlib import Path

from autograder.peers.package import PYTHON_VERSION, Package, private_folder, zipped

# Gradescope's default image has a Python too old for the engine, so uv brings one.
_SETUP = f"""\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

libraries=$(/sbin/ldconfig -p)
if ! python3 -m pip --version || [[ $libraries != *libseccomp.so.2* || $libraries != *libgomp.so.1* ]]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip libseccomp2 libgomp1
fi
python3 -m pip install --target installer 'uv>=0.5,<1'
installer/bin/uv venv --python {PYTHON_VERSION} environment
installer/bin/uv pip install --python environment --no-cache --compile-bytecode -r requirements.txt
environment/bin/python -m compileall -q private
# The students' environment is made now, or every submission would wait for it.
PYTHONPATH=private environment/bin/python -P -m autograder environment --course private
# The first import lists the fonts, which every run would otherwise do again.
environment/bin/python -c 'import matplotlib.pyplot'
"""
# Gradescope copies this script out of source/ and runs it from /autograder.
_RUN = """\
#!/usr/bin/env bash
export PYTHONPATH="$PWD/source/private"
exec source/environment/bin/python -P -m autograder.peers.gradescope_run
"""


def write(package: Package, destination: Path) -> list[Path]:
    scripts = {"setup.sh": _SETUP, "run_autograder": _RUN, "requirements.txt": package.requirements({})}
    path = private_folder(destination) / f"{package.name}-gradescope.zip"
    files = {name: text.encode() for name, text in scripts.items()}
    package.own.write(path, zipped(files, package.kit_files(with_reference=True)))
    return [path]
