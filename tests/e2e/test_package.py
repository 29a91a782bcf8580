"""The Debian package, unpacked outside the checkout, and what builds on it."""

import re
import subprocess

import yaml

from support.fixtures import STOCK_ENV, Case, generate_stubs, shell
from support.programs import BUILD, ENV, ROOT


class Package(Case):
    def test_the_installed_programs_library_and_examples_work(self):
        shell("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, cwd=self.folder)
        shell("dpkg-deb", "--extract", *self.folder.glob("*.deb"), self.folder)
        usr = self.folder / "usr"
        # Loading gRPC's fifty shared libraries would double the time of a short run.
        self.assertNotIn("libgrpc", shell("ldd", usr / "bin/tilebase"))
        for program in ("tilebase", "tilebased", "tilebase-build"):
            self.assert_uses_stock_runtime(usr / "bin" / program)
        address = self.assert_programs_solve_both_puzzles(usr / "bin", STOCK_ENV).address

        examples = usr / "share/doc/tilebase/examples"
        shell(
            "cmake",
            "-S",
            examples,
            "-B",
            self.folder / "example",
            "-G",
            "Ninja",
            f"-DCMAKE_PREFIX_PATH={usr}",
        )
        shell("cmake", "--build", self.folder / "example")
        generate_stubs(usr / "include", self.folder)
        for program in (
            [self.folder / "example/solve"],
            ["/usr/bin/python3", examples / "solve.py"],
        ):
            self.assertEqual(
                shell(
                    *program,
                    address,
                    input="867254301\n812043765\n" * 3000,
                    env={**STOCK_ENV, "PYTHONPATH": self.folder},
                ),
                "19 dlurullddrurdllurdr\n" + "OUTCOME_SOLVED 31\nOUTCOME_UNSOLVABLE 0\n" * 3000,
            )

        unit = (usr / "lib/systemd/system/tilebased.service").read_text()
        self.assertIn("ExecStart=/usr/bin/tilebased ", unit)
        unit = self.write(
            "tilebased.service", unit.replace("/usr/bin/tilebase", f"{usr}/bin/tilebase")
        )
        self.assertEqual(shell("systemd-analyze", "verify", unit), "")
        shell("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)

    def test_old_compiler_is_refused_with_the_install_command(self):
        compiler = self.write("c++", "#!/bin/sh\necho 12\n")
        compiler.chmod(0o755)
        result = subprocess.run(
            [ROOT / "deploy/run", "--version"],
            env={**ENV, "CXX": compiler},
            capture_output=True,
            text=True,
        )
        self.assertEqual((result.returncode, result.stdout), (3, ""))
        self.assertRegex(result.stderr, r"^Found compiler version 12 (.*\n)+.*conda-forge gcc=16")

    def test_an_installed_unit_names_the_installed_programs(self):
        shell("cmake", "--install", BUILD, "--prefix", self.folder)
        unit = self.folder / "lib/systemd/system/tilebased.service"
        self.assertIn(f"ExecStart={self.folder}/bin/tilebased ", unit.read_text())
        self.assertEqual(shell("systemd-analyze", "verify", unit), "")

    def test_the_docs_build_the_image_that_the_manifests_name(self):
        manifests = yaml.safe_load((ROOT / "deploy/kubernetes/kustomization.yaml").read_text())
        (image,) = manifests["images"]
        for page in ("docs/operations.md", "deploy/Dockerfile"):
            self.assertIn("-t {name}:{newTag} .".format(**image), (ROOT / page).read_text())

    def test_the_kubernetes_flags_and_ports_fit_the_daemon(self):
        deployment, service = (
            yaml.safe_load((ROOT / "deploy/kubernetes" / name).read_text())
            for name in ("deployment.yaml", "service.yaml")
        )
        pod = deployment["spec"]["template"]
        (container,) = pod["spec"]["containers"]
        self.assertEqual(service["spec"]["selector"], pod["metadata"]["labels"])
        self.assertIn(f"0.0.0.0:{container['readinessProbe']['grpc']['port']}", container["args"])
        allowance_mib = sum(int(flag[:-3]) for flag in container["args"] if flag.endswith("MiB"))
        self.assertLessEqual({"--table-memory", "--search-memory"}, set(container["args"]))
        section = (ROOT / "docs/operations.md").read_text().split("## Memory")[1].split("\n## ")[0]
        fixed_mib = [int(size) for size in re.findall(r"\| (\d+) MiB \|$", section, re.MULTILINE)]
        self.assertGreaterEqual(len(fixed_mib), 4)
        limit_gib = int(container["resources"]["limits"]["memory"].removesuffix("Gi"))
        self.assertGreaterEqual(limit_gib * 1024, allowance_mib + sum(fixed_mib))
        flags = ["127.0.0.1:0" if ":" in flag else flag for flag in container["args"]]
        self.assertIn("3x3.corner", self.daemon(*flags, http=False).cli("info").stdout)
