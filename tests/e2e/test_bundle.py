"""The bundle of conda-forge's libraries, moved out of the checkout."""

from support.fixtures import STOCK_ENV, Case, list_shared_libraries, shell
from support.programs import ROOT

GLIBC_LIBRARIES = {"libc", "libm", "libdl", "librt", "libpthread", "libresolv"}


class Bundle(Case):
    def test_moved_bundle_solves_both_puzzles_with_only_glibc(self):
        shell(ROOT / "deploy/bundle", self.folder / "original")
        bundle = (self.folder / "original").rename(self.folder / "moved")
        for program in ("tilebase", "tilebased", "tilebase-build"):
            libraries = list_shared_libraries(bundle / "bin" / program)
            external = {name for name, path in libraries.items() if not path.is_relative_to(bundle)}
            self.assertLessEqual(external, GLIBC_LIBRARIES)
        self.assert_programs_solve_both_puzzles(bundle / "bin", STOCK_ENV)
