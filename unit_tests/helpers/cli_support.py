"""What the checks of the pqov command share: running it, and just enough DER to build and compare files."""

import base64
import re
import shutil
import sys
from contextlib import contextmanager

from helpers.harness import ROOT, built, need_openssl, run, scratch

STORED = ROOT / "unit_tests/stored"
STORED_ALGORITHM = "uov-Ip-r2-pkc-skc"


def _snova():
    own = "2.25.335751728457222674723200592048286179799."
    rows = {}
    for x, name in enumerate((f"snova-{level}-{size}" for level in ("I", "III", "V") for size in "KBS"), 1):
        rows[name] = "shake", f"snova{'135'[(x - 1) // 3]}{name[-1].lower()}", {"oqs": f"1.3.9999.10.{x}.3"}
        rows[f"{name}-aes"] = (
            "aes",
            None,
            {"own": f"{own}{10 + x}", "bouncy-castle-r3": f"1.3.6.1.4.1.22554.2.11.{44 + x}.3"},
        )
    rows["snova-I-X"] = "shake", None, {"own": f"{own}10"}
    rows["snova-I-X-aes"] = "aes", None, {"own": f"{own}20"}
    for name, castle, oqs in [
        ("snova-24-5-4", 1, [1, 3]),
        ("snova-24-5-4-shake", 3, [2, 4]),
        ("snova-37-8-4", 17, [9]),
        ("snova-37-8-4-shake", 19, []),
        ("snova-60-10-4", 33, [11]),
        ("snova-60-10-4-shake", 35, []),
    ]:
        oids = {
            f"bouncy-castle{form}": f"1.3.6.1.4.1.22554.2.11.{castle + i}"
            for i, form in enumerate(["", "-esk"])
        }
        oids |= {form.replace("castle", "castle-r2"): f"{oid}.2" for form, oid in oids.items()}
        oids |= {form: f"1.3.9999.10.{x}.1" for form, x in zip(["oqs", "oqs-esk"], oqs)}
        rows[name] = "shake" if "shake" in name else "aes", name.replace("-", "") if oqs else None, oids
    return rows


# algorithm -> its variant, oqs-provider's name or None, and its OIDs by form, the default first
SNOVA = _snova()

# Goes before a command. A test run in the background would otherwise pass on that SIGINT is ignored.
INTERRUPTIBLE = [
    sys.executable,
    "-c",
    "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL);"
    "os.execvp(sys.argv[1], sys.argv[1:])",
]


def program(name="pqov"):
    need_openssl()
    return built(name)


class Desk:
    """A folder in which the command runs, with no terminal."""

    def __init__(self, folder):
        self.folder = folder
        self.command = None

    def __truediv__(self, name):
        return self.folder / name

    def __call__(self, *arguments, command=None, **options):
        words = [*(command or self.command or [program()]), *arguments]
        return run(*words, cwd=self.folder, start_new_session=True, **{"timeout": 300} | options)

    def put(self, name, content):
        (self / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def get(self, name):
        return (self / name).read_bytes()

    def contents(self):
        return {path.name: path.is_file() and path.read_bytes() for path in self.folder.iterdir()}

    def info(self, *arguments, **options):
        return dict(re.findall(r"^(.*?): +(.*)$", self("info", *arguments, **options).stdout, re.M))

    def refuses(self, name, cause, *arguments, status=2, **options):
        """Expects one line that names the file, if any, and the cause, and that no file changes."""
        before = self.contents()
        done = self(*arguments, status=status, **options)
        subject = f"{re.escape(name)}: " if name else ""
        assert re.fullmatch(f"pqov: {subject}.*(?:{cause}).*\n", done.stderr), (arguments, done.stderr)
        assert done.stdout == "" and self.contents() == before, arguments


@contextmanager
def desk():
    """Starts with the stored pair as k.key and k.pub, and a message m with its signature."""
    with scratch() as folder:
        for name, stored in {
            "k.key": "bouncy-castle.key.pem",
            "k.pub": "bouncy-castle.pub.pem",
            "m": "message.txt",
            "m.sig": "signature.raw",
        }.items():
            shutil.copyfile(STORED / stored, folder / name)
        yield Desk(folder)


def stored(name):
    return (STORED / name).read_bytes()


def der(tag, *parts):
    content = b"".join(parts)
    length = len(content).to_bytes(4, "big").lstrip(b"\0") or b"\0"
    return bytes([tag] if len(content) < 128 else [tag, 128 + len(length)]) + length + content


def algorithm_identifier(oid):
    first, second, *rest = map(int, oid.split("."))
    content = b""
    for arc in [40 * first + second, *rest]:
        digits = [arc >> shift & 127 for shift in range(0, max(arc.bit_length(), 1), 7)]
        content += bytes([128 | digit for digit in digits[:0:-1]] + digits[:1])
    return der(0x30, der(6, content))


def public_key_info(oid, pk):
    return der(0x30, algorithm_identifier(oid), der(3, b"\0", pk))


def private_key_info(oid, content):
    return der(0x30, der(2, b"\0"), algorithm_identifier(oid), der(4, content))


def one_asymmetric_key(oid, content, pk=None, version=1, attributes=None):
    """RFC 5958, section 2."""
    fields = [der(2, bytes([version])), algorithm_identifier(oid), der(4, content)]
    fields += [] if attributes is None else [der(0xA0, attributes)]
    return der(0x30, *fields, b"" if pk is None else der(0x81, b"\0", pk))


def pem(label, content, width=64):
    text = base64.b64encode(content).decode()
    lines = [text[i : i + width] for i in range(0, len(text), width)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"])


def certificate(key_info, owner=b"test", extensions=None):
    """Well formed, with a signature that is not one."""
    name = der(0x30, der(0x31, der(0x30, der(6, b"\x55\4\3"), der(12, owner))))
    dates = der(0x30, der(23, b"260101000000Z"), der(23, b"360101000000Z"))
    ed25519 = algorithm_identifier("1.3.101.112")
    fields = [der(2, b"\1"), ed25519, name, dates, name, key_info]
    if extensions is not None:
        fields = [der(0xA0, der(2, b"\2")), *fields, der(0xA3, der(0x30, extensions))]
    return der(0x30, der(0x30, *fields), ed25519, der(3, bytes(65)))
