"""Builds what `make firmware` writes into programs, and runs those on boards, in Unicorn or on the PC."""

import dataclasses
import functools
import hashlib
import importlib.util
import re
import struct
from pathlib import Path

from helpers.harness import (
    BUILD,
    KAT_DIGESTS,
    ROOT,
    SNOVA_DIGESTS,
    instance_program,
    locked,
    make,
    missing,
    need,
    need_linux,
    run,
    scratch,
    sha256_of,
)

GUEST = ROOT / "unit_tests/firmware/guest"
FOLDER = BUILD / "firmware-checks"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]
KEYPAIR, SIGN, VERIFY, IN_PIECES, CHECK_KEY, SIGN_ATTACHED, OPEN, SIGN_IN_PLACE = range(8)
ACCEPTED, REFUSED = 0x6C3EA591, 0x93C15A6E - 2**32
STARTED = 100
STACK_BYTES, EXCHANGE_AT, MOST_MESSAGE_BYTES = 0x20000, 0x20100, 2048


@dataclasses.dataclass(frozen=True)
class Core:
    tools: str  # the prefix of gcc's name
    flags: str
    clang_target: str
    qemu: str
    unicorn: str
    rom: int
    ram: int


def cortex(name, architecture, board, unicorn, rom=0, ram=0x20000000):
    flags = f"-mcpu=cortex-{name} -mthumb"
    return Core(
        "arm-none-eabi-", flags, f"{architecture}-none-eabi", f"qemu-system-arm -M {board}", unicorn, rom, ram
    )


CORES = {
    # The micro:bit has 16 KiB of RAM, and this one gets more.
    "m0": cortex("m0", "thumbv6m", "microbit -global nrf51-soc.sram-size=4194304", "thumb0"),
    "m3": cortex("m3", "thumbv7m", "mps2-an385", "thumb3"),
    "m4": cortex("m4", "thumbv7em", "mps2-an386", "thumb4"),
    "m33": cortex("m33", "thumbv8m.main", "mps2-an505", "thumb33", 0x10000000, 0x38000000),
    # QEMU has no board with an M23. An M33 runs its instructions, and Unicorn shows that they are aligned.
    "m23": cortex("m23", "thumbv8m.base", "mps2-an505", "thumb33", 0x10000000, 0x38000000),
    # Debian's compiler for RISC-V comes without a C library, and so needs to be told for its own stdint.h.
    "rv32": Core(
        "riscv64-unknown-elf-",
        "-march=rv32imc -mabi=ilp32 -ffreestanding",
        "riscv32-unknown-elf",
        "qemu-system-riscv32 -M virt -cpu lowrisc-ibex -bios none",
        "riscv",
        0x80000000,
        0x80100000,
    ),
}


@functools.cache
def record(algorithm):
    """The first known answer, from a generator whose file has the published digest."""
    uov = re.fullmatch(r"uov-(.*?)-(classic|pkc|pkc-skc)", algorithm)
    key = (
        (uov[1], uov[2], 10)
        if uov
        else (algorithm.removesuffix("-esk"), "esk" if "-esk" in algorithm else "ssk")
    )
    with scratch() as folder:
        run(instance_program("PQCgenKAT_sign", f"ALG={algorithm}", "PROJ=ref"), 1, cwd=folder)
        (response,) = folder.glob("*.rsp")
        assert sha256_of(response) == (KAT_DIGESTS | SNOVA_DIGESTS)[key][1]
        fields = dict(re.findall(r"^(\w+) = (\w+)$", response.read_text(), re.M))
    pk, sk, message, signed = (bytes.fromhex(fields[name]) for name in ("pk", "sk", "msg", "sm"))
    signature = signed[len(message) :] if uov else signed[: -len(message)]
    seed = sk[:32] if uov else sk[-48:] if key[1] == "esk" else sk[:48]
    fingerprint = hashlib.shake_256(pk).digest(32)
    return Exchange(pk, sk, message, signature, signed, seed, fingerprint)


def _ask_ref(algorithm, operation, random, more=b""):
    program = instance_program("ref_signer", f"ALG={algorithm}", "PROJ=ref")
    return run(program, operation, input=random.ljust(48, b"\0") + more, text=False).stdout


def signed_by_ref(algorithm, exchange, salt=None):
    salt = exchange.signature[-16:] if salt is None else salt
    return exchange.but(signature=_ask_ref(algorithm, "sign", salt, exchange.sk + exchange.message))


def with_keys_of(algorithm, exchange, seed):
    """The fingerprint stays as it is."""
    keys = _ask_ref(algorithm, "keypair", seed)
    return exchange.but(pk=keys[: len(exchange.pk)], sk=keys[len(exchange.pk) :], random=seed)


@dataclasses.dataclass(frozen=True)
class Exchange:
    """guest/exchange.h"""

    pk: bytes
    sk: bytes
    message: bytes
    signature: bytes
    signed_message: bytes
    random: bytes
    fingerprint: bytes
    operation: int = IN_PIECES
    failing_call: int = 0
    calls: int = 0
    status: int = 55
    output_len: int = 0

    HEAD = struct.Struct("<4I48s32siI")
    RESULTS_AT = HEAD.size - 8  # the status, the length and the signature

    def but(self, **changes):
        return dataclasses.replace(self, **changes)

    def to_sign(self, operation=SIGN):
        """With the record's salt, and without its result."""
        blank = {"signature": bytes(len(self.signature)), "signed_message": bytes(len(self.signed_message))}
        return self.but(operation=operation, random=self.signature[-16:], **blank)

    def _layout(self):
        size = len(self.signature)
        return struct.Struct(
            f"<{size}s{len(self.pk)}s{MOST_MESSAGE_BYTES}s{size + MOST_MESSAGE_BYTES}s{len(self.sk)}s"
        )

    def packed(self):
        numbers = self.operation, len(self.message), self.failing_call, self.calls
        head = self.HEAD.pack(*numbers, self.random, self.fingerprint, self.status, self.output_len)
        return (
            head
            + self._layout().pack(self.signature, self.pk, self.message, self.signed_message, self.sk)
            + bytes(3)
        )

    def after(self, block):
        *_, calls, _, _, status, output_len = self.HEAD.unpack_from(block)
        signature, pk, message, signed, sk = self._layout().unpack_from(block, self.HEAD.size)
        lengths = {
            "message": message[: len(self.message)],
            "signed_message": signed[: len(self.signed_message)],
        }
        return self.but(
            calls=calls, status=status, output_len=output_len, signature=signature, pk=pk, sk=sk, **lengths
        )


@functools.cache
def firmware(algorithm, *options):
    """The folder with the two files. Its name changes with their contents, so nothing in it is ever stale."""
    with scratch() as build:
        make("firmware", f"ALG={algorithm}", *options, build=build)
        files = {path.name: path.read_bytes() for path in (build / "firmware").iterdir()}
    others = [
        path.read_bytes()
        for path in [*sorted(GUEST.iterdir()), ROOT / "examples/boot_loader.c", Path(__file__)]
    ]
    folder = (
        FOLDER
        / f"{algorithm}-{hashlib.sha256(repr((sorted(files.items()), others)).encode()).hexdigest()[:12]}"
    )
    with locked(folder):
        if not (folder / "pqov_firmware.h").exists():
            folder.mkdir(parents=True, exist_ok=True)
            for name in sorted(files):
                (folder / name).write_bytes(files[name])
    return folder


@dataclasses.dataclass(frozen=True)
class Guest:
    algorithm: str
    core: str = "pc"
    compiler: str = "gcc"
    flags: str = "-Os"
    options: tuple = ()
    program: str = "calls"  # or boot_loader

    @property
    def tools(self):
        return CORES[self.core].tools if self.core in CORES else ""

    def _compiler(self):
        need_linux()
        need(f"{self.tools}gcc", self.compiler if self.compiler == "clang" else f"{self.tools}gcc")
        if self.core == "pc":
            return [self.compiler]
        core = CORES[self.core]
        name = (
            ["clang", f"--target={core.clang_target}"] if self.compiler == "clang" else [f"{core.tools}gcc"]
        )
        return [*name, *core.flags.split()]

    def _made(self, name, *command):
        path = (
            firmware(self.algorithm, *self.options)
            / f"{self.core}-{self.compiler}{self.flags.replace(' ', '')}"
            / name
        )
        with locked(path):
            if not path.exists():
                path.parent.mkdir(exist_ok=True)
                run(*command, "-o", f"{path}.new")
                Path(f"{path}.new").rename(path)
        return path

    def library(self):
        """Compiled as a user would: with nothing but the core and a level of optimisation."""
        source = firmware(self.algorithm, *self.options) / "pqov_firmware.c"
        return self._made("pqov_firmware.o", *self._compiler(), *self.flags.split(), *WARNINGS, "-c", source)

    @functools.cache  # noqa: B019 - guests are few and never change
    def linked(self):
        has_hooks = any(option.startswith("HOOKS") for option in self.options)
        flags = [f"-I{firmware(self.algorithm, *self.options)}", *self.flags.split(), "-c"]
        flags += ["-DWITH_HOOKS", "-Isrc", "-Iutils"] * has_hooks + ["-DVERIFY_ONLY"] * (
            "VERIFY_ONLY=1" in self.options
        )
        harness = ["start", "calls" if self.program == "calls" else "files", *["stand_ins"] * has_hooks]
        sources = {f"harness-{name}.o": GUEST / f"{name}.c" for name in harness}
        if self.program == "boot_loader":
            sources["boot_loader.o"] = ROOT / "examples/boot_loader.c"
        link = self._compiler() + self.flags.split()
        if self.core != "pc":
            core = CORES[self.core]
            sources["memory.o"] = GUEST / "memory.c"
            flags += ["-ffreestanding", f"-I{GUEST}", "-fno-jump-tables"]
            link = [f"{core.tools}gcc", *core.flags.split(), "-nostdlib", f"-T{GUEST}/guest.ld"]
            link += [f"-Wl,--defsym=ROM={core.rom},--defsym=RAM={core.ram}"]
        objects = [self._made(name, *self._compiler(), *flags, source) for name, source in sources.items()]
        return self._made(self.program, *link, *objects, self.library(), *["-lgcc"] * ("-O0" in self.flags))

    def code_bytes(self):
        text, data, bss = map(
            int, run(f"{self.tools}size", self.library()).stdout.splitlines()[1].split()[:3]
        )
        assert data == bss == 0
        return text

    @functools.cache  # noqa: B019
    def symbols(self):
        lines = run(f"{self.tools}nm", "-n", self.linked()).stdout.splitlines()
        return {
            name: int(address, 16) & ~1 for address, _, name in map(str.split, lines) if name[0] not in "$."
        }

    def function_at(self, address):
        return max((at, name) for name, at in self.symbols().items() if at <= address)[1]

    def run(self, exchange):
        """On the PC, or on the core's board in QEMU."""
        if self.core == "pc":
            return exchange.after(run(self.linked(), input=exchange.packed(), text=False).stdout)
        core = CORES[self.core]
        need(core.qemu.split()[0])
        with scratch() as folder:
            (folder / "input").write_bytes(exchange.packed())
            loader = f"loader,file=input,addr={core.ram + EXCHANGE_AT},force-raw=on"
            options = ["-nographic", "-semihosting", "-kernel", self.linked(), "-device", loader]
            run(*core.qemu.split(), *options, cwd=folder, timeout=600)
            return exchange.after((folder / "exchange").read_bytes())

    def emulate(self, exchange, **plan):
        """In Unicorn, with more arguments for emulator.c."""
        core, symbols = CORES[self.core], self.symbols()
        with scratch() as folder:
            run(f"{self.tools}objcopy", "-Obinary", "-j.text", self.linked(), folder / "image")
            (folder / "ram").write_bytes(bytes(EXCHANGE_AT) + exchange.packed())
            plan |= {name: name for name in ("image", "ram", "after", "profile")}
            plan |= {"core": core.unicorn, "rom_at": core.rom, "ram_at": core.ram}
            plan |= {"start": symbols["board_start"], "stop": symbols["board_stop"]}
            plan |= {"first": symbols["product_start"], "end": symbols["product_end"]}
            plan |= {"output": symbols["exchange"] + exchange.RESULTS_AT}
            words = [f"{name}={value}" for name, value in plan.items()]
            figures, *glitches = run(emulator(), *words, cwd=folder, timeout=14400).stdout.splitlines()
            ram, profile = (folder / "after").read_bytes(), (folder / "profile").read_bytes()
        counts = {core.rom + 2 * i: count for i, count in enumerate(memoryview(profile).cast("I")) if count}
        numbers = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", figures)}
        return Emulation(exchange.after(ram[EXCHANGE_AT:]), ram[:STACK_BYTES], counts, glitches, **numbers)


@dataclasses.dataclass(frozen=True)
class Emulation:
    exchange: Exchange
    dead_stack: bytes
    executions: dict
    glitches: list
    instructions: int
    stack: int
    unaligned: int
    path: int
    addresses: int
    products: int
    other_products: int


@functools.cache
def emulator():
    """Over the library and the headers that come with Unicorn's Python package."""
    package = importlib.util.find_spec("unicorn")
    if package is None:
        missing("Unicorn is not installed")
    unicorn, source = Path(package.origin).parent, ROOT / "unit_tests/firmware/emulator.c"
    digest = hashlib.sha256(
        source.read_bytes() + source.with_name("emulated_core.h").read_bytes()
    ).hexdigest()
    program = FOLDER / f"emulator-{digest[:12]}"
    with locked(program):
        if not program.exists():
            FOLDER.mkdir(parents=True, exist_ok=True)
            includes = ["-Isrc", "-Iutils", "-Isupport", "-isystem", unicorn / "include"]
            run(
                "cc", "-O2", *includes, source, unicorn / "lib/libunicorn.a", "-lm", "-pthread", "-o", program
            )
    return program
