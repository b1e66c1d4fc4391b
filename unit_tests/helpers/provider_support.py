"""Builds the provider for each OpenSSL, and runs that OpenSSL's command in a scratch folder."""

import base64
import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from helpers.doc_commands import blocks
from helpers.harness import BUILD, built, make_for_test, missing, need, need_openssl, run, scratch

PAGE = "docs/openssl.md"
P256 = "EC -pkeyopt ec_paramgen_curve:P-256"
MODULE = "pqovprovider" + (".dylib" if sys.platform == "darwin" else ".so")

# The system's OpenSSL and the one under PQOV_OTHER_OPENSSL, then both with the provider under ASan and UBSan.
PLAIN = ["system", "other"]
SANITIZED = ["system-asan", "other-asan"]


def prefix_of(flavour):
    if flavour.startswith("system"):
        return None
    if not os.environ.get("PQOV_OTHER_OPENSSL"):
        missing("PQOV_OTHER_OPENSSL does not name the prefix of a second OpenSSL")
    return Path(os.environ["PQOV_OTHER_OPENSSL"]).resolve()


@functools.cache
def built_for(flavour, target):
    """Every flavour links the one libpqov.a, which knows nothing of OpenSSL."""
    need_openssl()
    if flavour == "system":
        return built(target)
    prefix, library, folder = prefix_of(flavour), built("libpqov.a"), BUILD / f"provider-{flavour}"
    variables, env = [f"STATIC_LIB={library}", f"CFLAGS={os.environ.get('CFLAGS', '')} -O1 -Werror"], {}
    if flavour in SANITIZED:
        if sys.platform != "linux":
            pytest.skip("preloading ASan needs Linux")
        need("gcc")
        variables += ["CC=gcc", "CFLAGS=-Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"]
    if prefix:
        (found,) = prefix.glob("lib*/pkgconfig/libcrypto.pc")
        env["PKG_CONFIG_PATH"] = str(found.parent)
        variables.append(f"LDFLAGS=-Wl,-rpath,{found.parent.parent}")
    make_for_test(folder / target, *variables, build=folder, env=env)
    return folder / target


def pem(label, der):
    lines = re.findall(".{1,64}", base64.b64encode(der).decode())
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""])


class Openssl:
    """One flavour's command, in a folder, configured by the lines in the docs."""

    def __init__(self, flavour, folder):
        need("openssl")
        prefix = prefix_of(flavour)
        self.folder, self.module = folder, built_for(flavour, MODULE)
        program = prefix / "bin/openssl" if prefix else shutil.which("openssl")
        self.version = tuple(map(int, re.search(r"(\d+)\.(\d+)", run(program, "version").stdout).groups()))
        lines = blocks(PAGE, "ini")[0].text
        (folder / "openssl.cnf").write_text(
            re.sub(r"(?m)^module = .*", lambda _: f"module = {self.module}", lines)
            + "[req]\ndistinguished_name = name\n[name]\n"
        )
        preload = ""
        if flavour in SANITIZED:
            asan = run("gcc", "-print-file-name=libasan.so").stdout.strip()
            preload = f"LD_PRELOAD={asan} ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 "
        (folder / "bin").mkdir()
        self.program = folder / "bin/openssl"
        # Only this command gets the configuration: pqov may be linked with another OpenSSL.
        self.program.write_text(
            f"#!/bin/sh\nexport OPENSSL_CONF=${{OPENSSL_CONF:-{shlex.quote(str(folder / 'openssl.cnf'))}}}\n"
            f'{preload}exec {shlex.quote(str(program))} "$@"\n'
        )
        self.program.chmod(0o755)
        self.env = {
            "OPENSSL_CONF": "",
            "PATH": os.pathsep.join([str(folder / "bin"), str(built("pqov").parent), os.environ["PATH"]]),
        }

    def shell(self, line, env=None, **options):
        command = ["bash", "-e", "-o", "pipefail", "-c", line]
        done = run(*command, cwd=self.folder, env=self.env | (env or {}), timeout=300, **options)
        return done if options.get("status", 0) is None else done.stdout + done.stderr

    def __call__(self, line, **options):
        """Runs `openssl LINE`, which must succeed, and returns all that it printed."""
        return self.shell(f"openssl {line}", **options)

    def refuses(self, line, reason, **options):
        done = self(line, status=None, **options)
        output = done.stdout + done.stderr
        assert 0 < done.returncode < 99, f"{line}: exit status {done.returncode}\n{output[-2000:]}"
        assert re.search(reason, output), f"{line}: no '{reason}' in\n{output[-2000:]}"

    def read(self, name):
        return (self.folder / name).read_bytes()

    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def certify(self, name, algorithm, issuer=None, authority=False):
        """Makes NAME.key, unless algorithm is None, and NAME.crt."""
        if algorithm:
            self(f"genpkey -algorithm {algorithm} -out {name}.key")
        self(
            f"req -new -x509 -key {name}.key -subj /CN={name} -out {name}.crt "
            f"-addext basicConstraints=critical,CA:{str(authority).lower()} "
            + (f"-CA {issuer}.crt -CAkey {issuer}.key" if issuer else "")
        )


@contextmanager
def session(flavour):
    with scratch() as folder:
        yield Openssl(flavour, folder)


@contextmanager
def server(openssl, options):
    """Serves one connection on a free loopback port, and gives the client's arguments for it."""
    command = [
        openssl.program,
        "s_server",
        "-accept",
        "127.0.0.1:0",
        "-naccept",
        "1",
        "-www",
        *options.split(),
    ]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        command, cwd=openssl.folder, env=os.environ | openssl.env, text=True, **streams
    ) as process:
        try:
            port = next(line for line in process.stdout if line.startswith("ACCEPT")).split(":")[-1].strip()
            yield f"s_client -connect 127.0.0.1:{port} -ign_eof -verify_return_error -verifyCAfile root.crt"
            log = process.communicate(timeout=60)[0]
            assert process.returncode == 0, log
        finally:
            process.kill()


GET = "GET / HTTP/1.0\r\n\r\n"
