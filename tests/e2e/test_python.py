"""Installs the Python package both ways, outside the checkout, and runs tests/python on each."""

import shutil
import sys
import tempfile
import unittest

from support.fixtures import STOCK_ENV, TOOLS, Case, list_shared_libraries, needs_tools, shell
from support.programs import BUILD, ENV, ROOT

# The two builds differ only in their folder, so the second takes the first's objects.
CACHED = {
    **ENV,
    "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
    "CCACHE_DIR": str(BUILD / "ccache"),
    # Paths within the checkout are hashed as relative ones; these two options would be absolute.
    "CCACHE_BASEDIR": tempfile.gettempdir(),
    "CCACHE_IGNOREOPTIONS": "--sysroot=* -specs=*",
}


class Python(Case):
    @classmethod
    def setUpClass(cls):
        shutil.rmtree(ROOT / "build/dist", ignore_errors=True)
        shell(ROOT / "deploy/wheel", env={**CACHED, "CCACHE_BASEDIR": str(ROOT)})
        (cls.wheel,) = (ROOT / "build/dist").glob("*.whl")

    def install(self, python, *what):
        shell(python, "-m", "venv", "--system-site-packages", "--without-pip", self.folder / "venv")
        self.python = self.folder / "venv/bin/python"
        shell(self.python, "-m", "pip", "install", "--no-index", *what, env=CACHED, cwd=self.folder)

    def run_tests(self, *modules):
        env = {**STOCK_ENV, "PYTHONPATH": str(ROOT / "tests"), "TILEBASE_BUILD": str(BUILD)}
        names = [f"python.{module}" for module in modules]
        shell(self.python, "-B", "-m", "unittest", *names, env=env, cwd=self.folder, timeout=900)

    def test_the_wheel_needs_only_the_c_and_cxx_libraries(self):
        self.install(sys.executable, self.wheel)
        (engine,) = (self.folder / "venv/lib").rglob("_engine*.so")
        self.assert_uses_stock_runtime(engine)
        libraries = list_shared_libraries(engine)
        outside = [name for name, path in libraries.items() if not path.is_relative_to(self.folder)]
        self.assertLessEqual(set(outside), {"libc", "libm", "libpthread", "libgcc_s", "libstdc++"})
        self.run_tests("test_calls", "test_process")

    @needs_tools
    def test_the_wheel_on_current_numpy_and_pandas_and_on_dask(self):
        self.install(TOOLS / "bin/python", self.wheel)
        self.run_tests("test_calls", "test_dask")

    @unittest.skipUnless((ROOT / ".git").exists(), "this is not a git checkout")
    def test_an_install_from_git(self):
        # A repository of the files as they stand, committed or not.
        source = self.folder / "source"
        for name in shell("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
            if (ROOT / name).is_file():
                (source / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, source / name)
        for command in ("init", "add .", "-c user.name=test -c user.email=test commit -m test"):
            shell("git", *command.split(), cwd=source)
        self.install(sys.executable, "--no-build-isolation", f"git+file://{source}")
        self.run_tests("test_calls", "test_process")
