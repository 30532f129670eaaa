import os
import re
import subprocess
import sys

import pytest

from fgc_lab import ControlEngine, _native
from support import PROJECT, fgc

EXAMPLES = re.findall(
    r"```python\n(.*?)```", (PROJECT / "docs/look-up/python.md").read_text(), re.DOTALL
)


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_an_example_of_the_manual_runs(number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "run.fgcrec" in EXAMPLES[number]:
        fgc("run", "racing", "--frames", 12, "--record", tmp_path / "run.fgcrec")
    exec(compile(EXAMPLES[number], "docs/look-up/python.md", "exec"), {})


def type_letter(declaration):
    if "*" in declaration:
        return "p"
    letters = {"void": "-", "bool": "b", "float": "f", "int": "i", "int32_t": "i"}
    return (letters | {"double": "d", "uint32_t": "u", "size_t": "z"})[declaration.split()[0]]


def test_the_declared_signatures_are_those_of_the_headers():
    headers = "".join(path.read_text() for path in (PROJECT / "csrc/api").glob("*.h"))
    for name, signature in _native.SIGNATURES.items():
        result, parameters = re.search(rf"FGC_API ([^(]*)\bfgc_{name}\(([^)]*)\)", headers).groups()
        letters = "".join(type_letter(each) for each in parameters.split(",") if each != "void")
        assert signature.replace("s", "p") == f"{letters}>{type_letter(result)}", name


def test_pip_install_gives_a_package_that_needs_only_numpy(tmp_path):
    # The library is built already, and make must be told where.
    build = os.path.relpath(os.environ["FGC_BUILD"], PROJECT)
    environment = os.environ | {"BUILD": build, "MAKEFLAGS": "", "PYTHONPATH": ""}
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--quiet"]
    install = ["pip", "install", *offline, "--target", tmp_path, PROJECT / "tools/python"]
    subprocess.run([sys.executable, "-m", *install], check=True, env=environment)
    program = """
import sys
sys.modules["gymnasium"] = sys.modules["networkx"] = None
import fgc_lab
print(fgc_lab.ControlEngine("racing").hash(), fgc_lab._native.library()._name, sep="\\n")
print(fgc_lab.presets()["racing"])
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env={})
    found_hash, *paths = output.decode().splitlines()
    assert found_hash == ControlEngine("racing").hash()
    assert [path.startswith(str(tmp_path.resolve())) for path in paths] == [True, True]
    assert (tmp_path / "fgc_lab/py.typed").is_file()
