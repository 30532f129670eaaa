"""Builds the native library with the project's Makefile, and packs it with the presets."""

import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

PROJECT = Path(__file__).resolve().parents[2]


class BuildWithEngine(build_py):
    def run(self):
        super().run()
        package = Path(self.build_lib, "fgc_lab").resolve()
        subprocess.run(["make", "-C", PROJECT, "install-library", f"PREFIX={package}"], check=True)
        shutil.copytree(
            PROJECT / "scenarios",
            package / "scenarios",
            ignore=shutil.ignore_patterns("*.js"),
            dirs_exist_ok=True,
        )


class NativeDistribution(Distribution):
    def has_ext_modules(self):
        """The wheel holds machine code, so it must carry a platform tag."""
        return True


setup(cmdclass={"build_py": BuildWithEngine}, distclass=NativeDistribution)
