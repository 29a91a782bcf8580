"""Has CMake build the Python package's engine. pyproject.toml describes the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildByCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        directory = Path("build/python", sys.implementation.cache_tag)
        options = ["--preset", "python", f"-DPython_EXECUTABLE={sys.executable}"]
        subprocess.run(["cmake", "-B", directory, *options], check=True)
        cores = str(len(os.sched_getaffinity(0)))
        subprocess.run(["ninja", "-C", directory, "-j", cores, "_engine"], check=True)
        target = Path(self.get_ext_fullpath(extension.name))  # type: ignore[no-untyped-call]
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(directory / "client/python" / target.name, target)


setup(
    version=re.findall(r"tilebase VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("tilebase._engine", [])],
    cmdclass={"build_ext": BuildByCMake},
)
