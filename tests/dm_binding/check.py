"""Parses the joined DM file with SpacemanDMM's parser, and holds its calls against the library's.

binding_test.c runs it. This is a second opinion on its syntax, from the parser that the games' own lints use.
"""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import avulto

PROJECT = Path(__file__).resolve().parents[2]
LIBRARY = PROJECT / "build/liblikeness_byond.so"
# DM has no need of these.
NOT_CALLED = {"get_version", "likeness_preview"}


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, cwd=PROJECT).stdout


def library_calls():
    """Each export's number of arguments."""
    listed = re.findall(r"^(?:CALL|JOB)\((\w+), (\d+),", (PROJECT / "src/byond/call_list.h").read_text(), re.MULTILINE)
    takes = {name: int(count) for name, count in listed}
    takes |= {"iconforge_check": 1, "likeness_check": 1, "likeness_reset": 0, "get_version": 0}
    exports = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIBRARY).split()
    assert set(exports) == set(takes), set(exports) ^ set(takes)
    return takes


class CallFinder:
    def __init__(self):
        self.calls = set()

    def visit_ExternalCall(self, node, _location):
        self.calls.add((node.function_name.constant.val, len(node.args)))


def parse_codebase():
    """With the binding as it is shipped, and the manual's examples."""
    guide = (PROJECT / "docs/guides/maintainer.md").read_text()
    examples = re.findall(r"^```dm\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    assert len(examples) == 5, "the manual's examples have moved"
    # The one example that is a lone statement belongs in this proc of the game's.
    examples = [re.sub(r"\A\t", "/datum/preferences/proc/make_view()\n\t", example) for example in examples]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "likeness.dm").write_text(output_of(PROJECT / "scripts/join-dm"))
        Path(folder, "examples.dm").write_text("\n".join(examples))
        shutil.copytree(Path(__file__).with_name("game"), folder, dirs_exist_ok=True)
        return avulto.DME.from_file(Path(folder, "game.dme"), parse_procs=True)


def dm_calls():
    tree = parse_codebase()
    finder = CallFinder()
    for path in tree.typesof("/"):
        declaration = tree.type_decl(path)
        for name in {*declaration.proc_names(declared=True), *declaration.proc_names(modified=True)}:
            for proc in declaration.proc_decls(name):
                proc.walk(finder)
    return finder.calls


def check_calls():
    expected = {(name, count) for name, count in library_calls().items() if name not in NOT_CALLED}
    found = dm_calls()
    assert found == expected, f"only in DM: {found - expected}; only in the library: {expected - found}"
    print(f"{len(found)} calls agree")


def check_style():
    """What the games' lint scripts refuse in any file."""
    text = output_of(PROJECT / "scripts/join-dm")
    refused = {"an include": r"^#include", "a global var": r"^/?var/", "spaces as indentation": r"^(  |\t+ [^ *])",
               "an untyped `as anything`": r"var/[^/\n]+ as anything", "an old proc reference": r"\.proc/"}
    for name, pattern in refused.items():
        assert not re.search(pattern, text, re.MULTILINE), f"the joined file has {name}"


check_calls()
check_style()
