"""Set up .venv with Python 3.10 and the pinned versions, then run a job in it.

python3 run.py chat [OPTIONS]   talk to the example bot
python3 run.py test [OPTIONS]   run the tests
python3 run.py setup            only set up
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
JOBS = {"chat": ["-m", "rasa_kor_ner", "chat", "example_bot"], "test": ["-m", "pytest"], "setup": ["-c", ""]}


def find_python() -> list:
    for command in ([sys.executable], ["python3.10"], ["py", "-3.10"], ["pyenv", "exec", "python3.10"]):
        try:
            asked = subprocess.run([*command, "-V"], capture_output=True, env={**os.environ, "PYENV_VERSION": "3.10"})
        except OSError:
            continue
        if asked.stdout.startswith(b"Python 3.10."):
            return command
    sys.exit("Rasa 3.6 needs Python 3.10, and none was found. Install it (`pyenv install 3.10`), then run this again.")


def set_up() -> None:
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    stamp = VENV / f"installed-{wanted.hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing into .venv. This takes a few minutes, once.", file=sys.stderr)
    steps = [
        [*find_python(), "-m", "venv", "--clear", VENV],
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-c", "constraints.txt", "-e", ".[dev]"],
    ]
    for step in steps:
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, env={**os.environ, "PYENV_VERSION": "3.10"}):
            sys.exit("The set-up failed; the cause is above.")
    stamp.touch()


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in JOBS:
        sys.exit(__doc__)
    set_up()
    os.chdir(ROOT)
    command = [str(PYTHON), *JOBS[sys.argv[1]], *sys.argv[2:]]
    if os.name == "nt":  # Its exec would hand the terminal back at once.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
