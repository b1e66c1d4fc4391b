"""The NIST tree, judged by building it with its own Makefiles and comparing its KAT files' digests."""

import collections
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from helpers.harness import (
    CI,
    FULL,
    JOBS,
    KAT_DIGESTS,
    REQUEST_DIGEST,
    ROOT,
    SETS,
    VARIANTS,
    assert_ran,
    need,
    need_linux_x86,
    run,
    scratch,
    sha256_of,
    tiered,
)
from helpers.safety_builds import TWO_SETS
from helpers.submission_support import (
    DESCRIBE,
    NIST,
    SUBMITTED,
    contents,
    running_target,
    script,
    target,
    tree,
)
from submission.compiler import unit_identity

ROUND_SETS = [(r, s) for r in "23" for s in SETS if s == "Is" or s.endswith(r)]
SUFFIXES = dict(zip(VARIANTS, ["", "_pkc", "_pkc_skc"]))
LINK_OUT = re.compile(rb"\]\((\.\./|CONTRIBUTING|SECURITY|research/)")  # to a file that stays behind
SMALL_TREE = (NIST, "--sets", "Ip", "--backends", "ref")


def whole_tree(nist_round):
    return tree(NIST) if nist_round == "2" else tree(NIST, "--round", nist_round)


def implementation(top, backend):
    return top / ("Reference_Implementation" if backend == "ref" else f"Optimized_Implementation/{backend}")


def instance_name(set_name, variant):
    return set_name.partition("-")[0] + SUFFIXES[variant]


@contextmanager
def private_copy(folder):
    with scratch() as parent:
        yield shutil.copytree(folder, parent / "a copy", copy_function=os.link)


def assert_answers(folder, set_name, variant, records):
    request, response = sorted((folder / "KAT" / instance_name(set_name, variant)).iterdir())
    assert request.name == f"{response.stem}.req"
    assert sha256_of(response) == KAT_DIGESTS[set_name, variant, 10][records], f"{set_name} {variant}"
    assert records < 100 or sha256_of(request) == REQUEST_DIGEST


_objects = {}


@contextmanager
def shared_objects(folder, instance, env):
    """Gives make the objects that it has compiled before, with the same settings, from the same text."""
    run("make", "-s", f"PROJ={instance}", f"build/{instance}/settings", cwd=folder, env=env)
    files = contents(folder / instance)
    keys = {
        folder / "build" / instance / f"{name[:-2]}.o": (env["CC"], env["CFLAGS"], unit_identity(files, name))
        for name in files
        if name.endswith(".c")
    }
    for path in (path for path in keys if keys[path] in _objects):
        path.write_bytes(_objects[keys[path]])
    yield
    _objects.update({key: path.read_bytes() for path, key in keys.items() if path.exists()})


def settings(how, level):
    env = {"CC": " ".join(how.cc), "CFLAGS": level, "KAT_EMULATOR": " ".join(how.emulator or [])}
    # SIMDe would use the real instructions if the Makefile's -mgfni reached it.
    return env | ({"MAKEFLAGS": "BACKEND_FLAGS=-mavx2"} if "-DPQOV_SIMDE" in how.cc else {})


def build_and_run(how, nist_round, set_name, variants, records, level):
    env = settings(how, level)
    with private_copy(implementation(whole_tree(nist_round), how.backend)) as folder:
        for variant in variants:
            instance = instance_name(set_name, variant)
            with shared_objects(folder, instance, env):
                run("make", f"-j{JOBS}", f"PROJ={instance}", "PQCgenKAT_sign", cwd=folder, env=env)
            if how.emulator is None:
                continue
            asked = {"KAT_INSTANCES": instance} | ({"KAT_RECORDS": str(records)} if records < 100 else {})
            output = run("./generate_KAT.sh", cwd=folder, env=env | asked).stdout
            assert_ran(output, backend=how.backend)
            assert_answers(folder, set_name, variant, records)
            shutil.rmtree(folder / "KAT")


@pytest.mark.parametrize(
    "backend, nist_round, set_name",
    tiered(
        [(b, *round_set) for round_set in ROUND_SETS for b in SUBMITTED],
        lambda backend, nist_round, set_name: (
            CI if backend == "ref" or (nist_round == "3" and set_name in TWO_SETS) else FULL
        ),
    ),
)
def test_first_record(backend, nist_round, set_name):
    build_and_run(target(backend), nist_round, set_name, VARIANTS, 1, "-O1")


@pytest.mark.ci
def test_gfni_through_simde():
    build_and_run(target("simde"), "3", "Ip-r3", VARIANTS, 1, "-O1")


@pytest.mark.full
@pytest.mark.parametrize("backend, set_name", [(b, s) for s in SETS for b in SUBMITTED])
def test_published_digests(backend, set_name):
    build_and_run(
        running_target(backend), "3" if set_name.endswith("3") else "2", set_name, VARIANTS, 100, "-O3"
    )


@pytest.mark.ci
@pytest.mark.parametrize("backend", SUBMITTED)
def test_programs(backend):
    how = target(backend)
    env = settings(how, "-O1")
    with private_copy(implementation(whole_tree("2"), backend)) as folder:
        with shared_objects(folder, "Is_pkc", env):
            run("make", "PROJ=Is_pkc", "KAT=1", cwd=folder, env=env)
        assert all((folder / name).is_file() for name in ("PQCgenKAT_sign", "rec-sign-benchmark"))
        if how.emulator is not None:
            output = run(*how.emulator, folder / "sign_api-test").stdout
            assert output.startswith(f"OV(16,160,64)-pkc backend={backend} ") and "checks passed" in output


@pytest.mark.ci
@pytest.mark.parametrize("nist_round", ["2", "3"])
def test_layout(nist_round):
    top = whole_tree(nist_round)
    instances = {family + suffix for family in ("Is", "Ip", "III", "V") for suffix in SUFFIXES.values()}
    assert sorted(os.listdir(top / "Optimized_Implementation")) == ["avx2", "gfni", "neon", "ssse3"]
    for backend in SUBMITTED:
        folder = implementation(top, backend)
        assert {path.name for path in folder.iterdir() if path.is_dir()} == instances
        # So that the published digests of Is need checking in one round only.
        assert contents(folder / "Is") == contents(implementation(whole_tree("2"), backend) / "Is")
    documentation = contents(top / "Supporting_Documentation")
    assert {"README.md", "LICENSE", "docs/submissions.md"} <= set(documentation)
    links = [
        page.parent / target
        for page in (top / "Supporting_Documentation").rglob("*.md")
        for target in re.findall(r"\]\(([^:#)\s]+)[#)]", page.read_text())
    ]
    assert links and [link for link in links if not link.exists()] == []
    for name, content in documentation.items():
        lines = zip(content.splitlines(), (ROOT / name).read_bytes().splitlines())
        assert all(copy == original for copy, original in lines if not LINK_OUT.search(original)), name
        assert content.count(b"\n") == (ROOT / name).read_bytes().count(b"\n")

    readme = (top / "README").read_text()
    assert ("weakened" in readme.partition("\nFiles\n")[0]) == (nist_round == "2")
    described = script(DESCRIBE, cwd=top, input=run("ls", "-alR", cwd=top).stdout)
    assert described.stderr == "", "every file has a header"
    assert "...\n" not in described.stdout, "every header's first sentence fits"
    paths = [line.split()[0] for line in described.stdout.splitlines()]
    assert sorted(paths) == sorted(contents(top))
    for path in set(paths) - {".pqov-manifest"}:
        assert "\n" + "/".join("<instance>" if p in instances else p for p in path.split("/")) + " " in readme


@pytest.mark.ci
@pytest.mark.parametrize("backend", SUBMITTED)
def test_shared_objects_are_the_same_text(backend):
    """What every check that reuses an object relies on."""
    command = [*target(backend).cc, *target(backend).machine, "-E", "-P"]
    units = collections.defaultdict(list)
    for instance in ("Ip", "Ip_pkc_skc", "Is_pkc"):
        folder = implementation(whole_tree("3"), backend) / instance
        files = contents(folder)
        for name in (name for name in files if name.endswith(".c")):
            units[unit_identity(files, name), name].append(folder)
    assert {len(folders) for folders in units.values()} == {1, 2, 3}
    for (_, name), folders in units.items():
        if len(folders) > 1:
            assert len({run(*command, name, cwd=folder).stdout for folder in folders}) == 1, name


def test_as_users_type_it():
    need("bash")
    with private_copy(tree(*SMALL_TREE)) as top:
        before = set(contents(top))
        commands = "cd Reference_Implementation/ && source ./generate_KAT.sh && mv KAT ../ && cd .."
        run("bash", "-c", commands, cwd=top, env={"KAT_RECORDS": "1", "CFLAGS": "-O0"})
        for variant in VARIANTS:
            assert_answers(top, "Ip-r2", variant, 1)
        added = set(contents(top)) - before
        assert len(added) == 6 and "KAT/Ip_pkc/PQCsignKAT_237896.rsp" in added
        output = script(DESCRIBE, cwd=top, input=run("ls", "-alR", cwd=top).stdout).stdout
        assert "The known answers of OV(256,112,44)-pkc-skc." in output


@pytest.mark.ci
@pytest.mark.parametrize("shell, start", [("bash", ".."), ("zsh", ".."), ("dash", ".")])
def test_sourcing_leaves_the_shell_alone(shell, start):
    need(shell)
    env = settings(target("ref"), "-O1") | {"KAT_RECORDS": "1", "PROJ": "nonsense"}
    with private_copy(implementation(tree(*SMALL_TREE), "ref")) as folder:
        with shared_objects(folder, "Ip", env):
            run("make", f"-j{JOBS}", "PROJ=Ip", "PQCgenKAT_sign", cwd=folder, env=env)
        path = "./generate_KAT.sh" if start == "." else f"'./{folder.name}/generate_KAT.sh'"
        # Not $(trap), which is empty in dash and zsh.
        state = 'echo "<state $? $- $PWD ${instance-}"; trap; echo "state>"'
        commands = f"trap 'echo mine' TERM; {state}; . {path}; {state}"

        def states(instances):
            output = run(
                shell, "-c", commands, cwd=folder / start, env=env | {"KAT_INSTANCES": instances}
            ).stdout
            return re.findall(r"(?s)<state.*?state>", output)

        before, after = states("Ip Iq")
        assert after == before.replace("state 0", "state 2") and not list(folder.glob("KAT*"))
        before, after = states("Ip")
        assert after == before and "echo mine" in before
        assert_answers(folder, "Ip-r2", "classic", 1)


@contextmanager
def stub_implementation():
    """The real script and Makefile, with a compiler whose programs say who they are and write one file.
    With GATE set, they first wait for a line from that FIFO."""
    with private_copy(implementation(tree(*SMALL_TREE), "ref")) as folder:
        program, cc = folder.parent / "program", folder.parent / "cc"
        program.write_text('#!/bin/sh\necho "started $$"\n[ -z "$GATE" ] || read -r _ <"$GATE"\n: >answers\n')
        cc.write_text(
            f'#!/bin/sh\nfor last; do :; done\n[ "$last" = -dumpmachine ] || cp {program} "$last"\n'
        )
        for path in (program, cc):
            path.chmod(0o755)
        yield folder, {"CC": str(cc), "KAT_INSTANCES": "Ip", "GATE": ""}


@contextmanager
def paused_run(folder, env):
    """Yields generate_KAT.sh, the id of its first program, which waits, and the gate that lets it go on."""
    os.mkfifo(folder.parent / "gate")
    env = os.environ | env | {"GATE": str(folder.parent / "gate"), "MAKEFLAGS": ""}
    with open(env["GATE"], "r+b", buffering=0) as gate:
        process = subprocess.Popen(["./generate_KAT.sh"], cwd=folder, env=env, stdout=subprocess.PIPE)
        try:
            started = next(line for line in process.stdout if line.startswith(b"started"))
            yield process, int(started.split()[1]), gate
        finally:
            gate.write(b"\n")
            process.communicate()


@pytest.mark.ci
def test_kat_runs_share_nothing():
    with stub_implementation() as (folder, env):
        before = set(os.listdir(folder))
        with paused_run(folder, env) as (first, _, gate):
            assert not (folder / "build").exists()
            run("./generate_KAT.sh", cwd=folder, env=env | {"KAT_INSTANCES": "Ip_pkc"})
            gate.write(b"\n")
            assert first.wait(60) == 0
        assert sorted(contents(folder / "KAT")) == ["Ip/answers", "Ip_pkc/answers"]
        assert set(os.listdir(folder)) == before | {"KAT"}


@pytest.mark.ci
def test_kat_run_is_killed():
    with stub_implementation() as (folder, env), paused_run(folder, env) as (process, program, _):
        process.terminate()
        assert process.wait(60) == 1
        assert run("sh", "-c", f"kill -0 {program}", status=None).returncode != 0
        assert not list(folder.glob("KAT*"))


@pytest.mark.ci
@pytest.mark.parametrize("shell", ["bash", "zsh", "dash"])
def test_kat_arguments(shell):
    need(shell)
    with stub_implementation() as (folder, env):
        assert "KAT_RECORDS" in run(shell, "generate_KAT.sh", "10", cwd=folder, env=env, status=2).stdout
        blank = run(shell, "generate_KAT.sh", cwd=folder, env=env | {"KAT_INSTANCES": " "}, status=2)
        assert "names no instance" in blank.stderr
        if shell != "dash":  # whose dot takes no arguments
            assert "KAT_RECORDS" in run(shell, "-c", ". ./generate_KAT.sh --help", cwd=folder, env=env).stdout
        assert not list(folder.glob("KAT*"))

        wrapper = folder / "run_generate_KAT.sh"
        wrapper.write_text('[ "$1" = mine ] || exit 3\n. ./generate_KAT.sh\necho "back with $? $1"\n')
        assert run(shell, wrapper, "mine", cwd=folder, env=env).stdout.endswith("back with 0 mine\n")
        assert list(contents(folder / "KAT")) == ["Ip/answers"]


@pytest.mark.ci
def test_makefile_follows_changes():
    with private_copy(implementation(tree(*SMALL_TREE), "ref")) as folder:
        before = contents(folder)

        def make(*arguments, **options):
            return run("make", "CFLAGS=-O0", *arguments, cwd=folder, **options)

        def algorithm():
            return run("./PQCgenKAT_sign", "0", cwd=folder, status=2).stdout.split()[0]

        for instance, variant, more in [
            ("Ip", "classic", ["KAT=1"]),
            ("Ip_pkc", "pkc", []),
            ("Ip", "classic", []),
        ]:
            make(f"PROJ={instance}", *more)
            assert algorithm() == f"OV(256,112,44)-{variant}"
        assert " -c " not in make().stdout
        assert "-c Ip/nist.c" in make("-n", "CPPFLAGS=-DOTHER").stdout
        for wrong in ("PROJ=Is", "PROJ=", "PROJ=Ip Ip_pkc"):
            assert "Choose from: Ip Ip_pkc Ip_pkc_skc" in make(wrong, status=2).stderr
        assert "KAT_RECORDS" in run("./generate_KAT.sh", "10", cwd=folder, status=2).stdout
        make("clean")
        assert contents(folder) == before


@pytest.mark.ci
def test_wrong_architecture():
    need_linux_x86()
    message = run("make", "CC=gcc", cwd=implementation(whole_tree("2"), "neon"), status=2).stderr
    assert "needs a compiler for aarch64" in message
