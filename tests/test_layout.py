"""The layout rules that import-linter cannot check."""

import ast
from collections import defaultdict

import pytest

from scripts.support.server import ROOT
from tools.catalogue import TOOLS

CENTRE = [
    "agent/loop.py",
    "agent/assistant.py",
    "tools/runner.py",
    "tools/toolbox.py",
    "handlers/*.py",
]
SOURCE = [init.parent for init in ROOT.glob("*/__init__.py") if init.parent.name != "simulator"]


@pytest.mark.parametrize("folder", ["domain", "providers", "tools"])
def test_a_shared_folder_stays_small(folder):
    assert len(list((ROOT / folder).glob("*.py"))) <= 20


@pytest.mark.parametrize("pattern", CENTRE)
def test_the_centre_knows_no_tool_by_name(pattern):
    text = "".join(path.read_text() for path in ROOT.glob(pattern))
    assert text
    assert [tool.spec.name for tool in TOOLS if tool.spec.name in text] == []


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for path in (path for folder in SOURCE for path in folder.rglob("*.py")):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("folder", ["benchmarks", "scripts"])
def test_only_tests_import_tests(folder):
    assert [p.name for p in (ROOT / folder).rglob("*.py") if "from tests" in p.read_text()] == []
