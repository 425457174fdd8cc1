"""Adds the grammars' tables to the package, so that a first check need not make them. The rest is in pyproject.toml."""

from pathlib import Path
from runpy import run_path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithTables(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            package = Path(self.build_lib, "hollowlint")
            run_path(str(package / "syntax" / "generation.py"))["write_all"](package / "grammars")


setup(cmdclass={"build_py": BuildWithTables})
