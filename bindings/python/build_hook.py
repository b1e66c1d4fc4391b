"""Hatchling's hook for wheels: has the Makefile build the extension module, and tags the wheel."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

# pip installs these for the build alone, so mypy may or may not find them.
from hatchling.builders.hooks.plugin import interface  # type: ignore[import-not-found, unused-ignore]
from packaging import tags  # type: ignore[import-not-found, unused-ignore]

# A folder of its own, so that pip's flags do not make the checkout's other builds stale.
BUILD = "build/wheel"
MODULE = "pqov/_native.abi3.so"

# The Makefile takes these only from its command line, and pip can pass on only the environment.
OPTIONS = ("SCHEMES", "SETS", "BACKENDS")

# Goes with Py_LIMITED_API in native/native.h.
PYTHON_AND_ABI = "cp311-abi3"


def platform_tag() -> str:
    """This system's own tag. A manylinux or musllinux wheel would have to carry libcrypto with it."""
    return str(next(tag for tag in tags.platform_tags() if not tag.startswith(("manylinux", "musllinux"))))


class MakeHook(interface.BuildHookInterface):  # type: ignore[misc, type-arg, unused-ignore]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
            sys.exit("pqov needs CPython's stable ABI, which this Python does not have.")
        make = shutil.which("gmake") or shutil.which("make") or sys.exit("pqov needs GNU make to build.")
        target = f"{BUILD}/python/{MODULE}"
        variables = [f"BUILD={BUILD}", f"PYTHON_INCLUDE={sysconfig.get_path('include')}"]
        variables += [f"{name}={os.environ[name]}" for name in OPTIONS if os.environ.get(name)]
        if subprocess.call([make, f"-j{os.cpu_count() or 1}", *variables, target], cwd=self.root) != 0:
            sys.exit("pqov could not be built: see make's messages above.")

        module = Path(self.root, target)
        if version == "editable":
            beside_sources = Path(self.root, "bindings/python", MODULE)
            # Writing over a module that is loaded would crash the process that has it.
            beside_sources.unlink(missing_ok=True)
            shutil.copy(module, beside_sources)
        else:
            build_data["force_include"][str(module)] = MODULE
        build_data["pure_python"] = False
        build_data["tag"] = f"{PYTHON_AND_ABI}-{platform_tag()}"
