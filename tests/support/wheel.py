"""Installing the project as a user would, away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
_PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, **keywords):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **keywords).stdout


def pip(home, *arguments):
    run(*_PIP, "--python", home / "bin/python", *arguments)


def build_and_install(source, home):
    """From a folder or a URL."""
    wheels = home / f"wheels-{len(list(home.glob('wheels-*')))}"
    run(*_PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", wheels, source, cwd=home)
    pip(home, "install", "--no-deps", *wheels.glob("*.whl"))


def install_from_git(folder):
    """Commit the working tree afresh, and install it from its git URL. Returns the new environment."""
    repository, home = folder / "repository", folder / "home"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "docs"))
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Test"]):
        run("git", *arguments, cwd=repository)
    venv.create(home, symlinks=True)
    build_and_install(f"git+{repository.as_uri()}", home)
    shutil.rmtree(repository)
    # The dependencies are borrowed. A folder added this way has its own links to the checkout ignored.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return home
