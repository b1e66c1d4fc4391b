"""The Linux targets that checks and estimates cross-compile for, and how each is emulated."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Cross:
    """A toolchain as Debian installs it, and the qemu-user program that runs what it links."""

    triple: str
    qemu: str

    def tool(self, name: str) -> str:
        return f"{self.triple}-{name}"

    def compiler(self, family: str = "gcc") -> list[str]:
        """family is gcc or clang, which links with gcc's libraries."""
        return [self.gcc] if family == "gcc" else [family, f"--target={self.triple}"]

    def emulator(self, *options: str) -> list[str]:
        """Goes before a program, static or dynamic."""
        return [self.qemu, "-L", f"/usr/{self.triple}", *options]

    @property
    def gcc(self) -> str:
        return self.tool("gcc")


AARCH64 = Cross("aarch64-linux-gnu", "qemu-aarch64")
ARMHF = Cross("arm-linux-gnueabihf", "qemu-arm")
S390X = Cross("s390x-linux-gnu", "qemu-s390x")
