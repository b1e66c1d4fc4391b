"""Runs one proof through Frama-C, and says what it left open."""

import re
from dataclasses import dataclass
from pathlib import Path

from helpers.harness import BUILD, ROOT, locked, run, scratch

HERE = Path("unit_tests/proofs")
TOOLS = ["frama-c", "why3", "cvc4"]


@dataclass(frozen=True)
class Target:
    """What the sources are compiled for."""

    name: str
    flags: str = ""


@dataclass(frozen=True)
class Proof:
    """With Eva, from the harness's function prove_NAME. With WP, of each function against its contract.

    Functions are listed with spaces between them.
    """

    name: str
    target: Target
    files: tuple  # the harness first
    functions: str  # what it is about. Their contracts, if they have any, count as proved
    contracts: str = ""  # callees that their contracts stand in for
    unrolled: str = ""  # Eva takes each turn of their loops by itself
    split: str = ""  # Eva keeps a few of their paths apart, such as success and failure
    paths: int = 0  # Eva keeps so many apart in every other function
    turns: int = 0  # and takes each turn by itself in every loop that has no more
    inlined: str = ""  # callees that WP takes as part of their callers
    wp: bool = False
    options: str = ""  # more for Frama-C

    def __str__(self):
        return f"{self.name} {self.target.name}"


# Eva unrolls the loops that UNROLL and EACH_WORD ask the compiler to.
PREPROCESS = "gcc -E -C %args %1 -o %2 && sed -Ei 's,^#pragma GCC unroll (16|32)$,/*@ loop unroll 32; */,' %2"
READ = ["-c11", "-no-asm-contracts", "-cpp-frama-c-compliant", f"-cpp-command={PREPROCESS}"]

EVA = [
    "-eva",
    "-eva-no-print",
    "-eva-no-show-progress",
    "-eva-msg-key=-initial-state,-summary",
    "-eva-no-results",
    "-eva-no-remove-redundant-alarms",
    "-eva-split-return=full",
    "-eva-widening-delay=1",
    "-eva-widening-period=1",
    "-eva-alloc-builtin=fresh",
    "-eva-plevel=2",
    "-eva-split-limit=256",
    "-eva-hierarchical-convergence",
    "-eva-unroll-recursive-calls=2",
]
WP = [
    "-wp",
    "-wp-rte",
    "-rte-initialized=@all",
    "-wp-warn-key=pedantic-assigns=inactive",
    "-wp-prover=cvc4",
    "-wp-par=1",
    "-wp-timeout=120",
    "-wp-cache=none",
    "-wp-no-filter-init",
    "-kernel-warn-key=annot:missing-spec=inactive",
]

EVA_END = "Frama_C_show_each_end"
WP_END = r"Proved goals: +([1-9]\d*) / \1\n"
COMPLAINT = re.compile(r"alarm\]|warning|error|Timeout|Unknown|Failed|Stepout", re.I)

# Warnings that hide nothing. Any other fails the proof.
HARMLESS = [
    "assuming assembly code has no effects",  # the barriers, which assurance.md lists as assumed
    "hypotheses for function 'encrypt_block'",  # which Eva proves, not WP
    "implicit conversion from void *",
    "Ignoring call via function pointer",  # from the inliner, which leaves the call as it is
]


def flags_of(proof):
    includes = ["-Isrc", "-Iutils", f"-I{HERE}", "-includecontracts/bytes.h", "-includemodel/dialect.h"]
    return ["-std=c11", *proof.target.flags.split(), *includes, *["-DFOR_WP"] * proof.wp]


def symbols(proof, root):
    """The names that the library's macros give the proof's functions."""
    names = " ".join([proof.functions, proof.contracts, proof.unrolled, proof.split, proof.inlined]).split()
    text = f'#include "{proof.files[0]}"\n{" ".join(names)}\n'
    expanded = run("gcc", "-E", "-P", *flags_of(proof), "-", input=text, cwd=root).stdout
    return dict(zip(names, expanded.splitlines()[-1].split()))


def eva_options(proof, name):
    levels = dict.fromkeys(proof.split.split(), 8) | dict.fromkeys(proof.unrolled.split(), 10**6)
    return [
        f"-main=prove_{proof.name}",
        *EVA,
        f"-eva-slevel={proof.paths}",
        f"-eva-auto-loop-unroll={proof.turns}",
        *[f"-eva-slevel-function={name[f]}:{level}" for f, level in levels.items()],
        *[f"-eva-use-spec={name[f]}" for f in proof.contracts.split()],
    ]


def wp_options(proof, name):
    inlined = [f"-inline-calls={name[f]}" for f in proof.inlined.split()]
    return [*WP, *inlined, "-wp-fct=" + ",".join(name[f] for f in proof.functions.split())]


def unchecked_callees(proof, name, graph):
    """WP passes over a call of a function that has no contract."""
    proved = {name[f] for f in proof.functions.split()}
    known = proved | {name[f] for f in proof.contracts.split()}
    edges = re.findall(r'^ *"?(\w+)"? -> "?(\w+)', graph, re.M)
    assert proved & {caller for caller, _ in edges}, "the call graph cannot be read"
    return [
        f"{f} calls {g}, which the proof does not name" for f, g in edges if f in proved and g not in known
    ]


def why3_configuration():
    path = BUILD / "why3.conf"
    with locked(path):
        if not path.exists():
            run("why3", "-C", path, "config", "detect")
    return str(path)


def analyse(proof, bits, root=ROOT):
    """Every alarm, unproved goal, error and unknown warning. Empty only if the analysis came to its end."""
    flags = " ".join(f"'{flag}'" for flag in flags_of(proof))
    name = symbols(proof, root)
    command = ["frama-c", *READ, f"-machdep=gcc_x86_{bits}", f"-cpp-extra-args={flags}", *proof.files]
    environment = {"PWD": str(root)}
    with scratch() as folder:
        graph = folder / "calls.dot"
        if proof.wp:
            command += [*wp_options(proof, name), f"-cg={graph}", "-cg-no-services"]
            environment["WHY3CONFIG"] = why3_configuration()
        else:
            command += eva_options(proof, name)
        done = run(*command, *proof.options.split(), cwd=root, env=environment, status=None)
        output = done.stdout + done.stderr
        found = complaints(output)
        if done.returncode != 0 or not re.search(WP_END if proof.wp else EVA_END, output):
            return found or [f"the analysis did not end:\n{output[-2000:]}"]
        return found + (unchecked_callees(proof, name, graph.read_text()) if proof.wp else [])


def complaints(output):
    messages = re.split(r"^(?=\[)", output, flags=re.M)
    return [m for m in messages if COMPLAINT.search(m) and not any(text in m for text in HARMLESS)]
