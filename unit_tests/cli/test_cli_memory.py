"""Every command with each of its allocations failed in turn: the full result, or status 2 and no file."""

import platform

import pytest

from helpers.cli_support import program, stored
from helpers.harness import CI, FULL, need_linux_x86, tiered
from helpers.release_support import add_ed25519, plant, sha512, signed

# Its result is longer than any buffer that starts with a size of its own.
MANIFEST = f"manifest -k a.key -k e.key --comment {'long' * 3000} -o"
CHECK = "check --keyring ring --strict --json"
LINES = {
    "keygen": "keygen -a snova-I-K -o out",
    "pubkey": "pubkey -k a.key -o out",
    "convert": "convert --format der -o out a.key",
    "variant": "convert --variant pkc --format hex k.pub",
    "info": "info a.key a.pub",
    "list": "list",
    "sign": "sign -k a.key -p a.pub --armor -o out m",
    "verify": "verify --keyring ring -s a.sig m",
    "manifest": f"{MANIFEST} out dist",
    "check": f"{CHECK} --require all SUMS",
    "unlisted": f"{CHECK} foreign",
}


def outputs(pqov):
    """Takes away what the command wrote. What is random in it is replaced by whether it is sound."""
    names = sorted(path.name for path in pqov.folder.iterdir() if path.name.startswith(("out", ".pqov")))
    found = {name: pqov.get(name) for name in names}
    if "out.key" in found:
        found["out.pub"] = found["out.pub"] == pqov("pubkey", "-k", "out.key", text=False).stdout
        found["out.key"] = len(found["out.key"])
    elif "out.sig" in found:
        found["out.sig"] = pqov("verify", "-p", "a.pub", "out").stdout
    elif len(found.get("out", b"").splitlines()) == 1 and found["out"].isascii():
        found["out"] = pqov("verify", "-p", "a.pub", "-s", "out", "m").stdout
    for name in names:
        (pqov / name).unlink()
    return found


CASES = [(name, extent) for name in LINES for extent in ("own", "all")]


@pytest.mark.parametrize("name, extent", tiered(CASES, lambda _, extent: CI if extent == "own" else FULL))
def test_each_allocation_fails(name, extent, pqov):
    """OpenSSL makes thousands while it starts, so only the full tier fails those inside it."""
    need_linux_x86()
    if platform.libc_ver()[0] != "glibc":
        pytest.skip("replacing malloc needs glibc")
    add_ed25519(pqov)
    pqov.put("a.key", stored("snova/snova-I-K/oqs.key.pem"))
    pqov.put("a.pub", stored("snova/snova-I-K/oqs.pub.pem"))
    plant(pqov, {"dist/a": "a", "dist/sub/b": "b", "ring/a": pqov.get("a.pub"), "ring/e": pqov.get("e.pub")})
    pqov("sign", "-k", "a.key", "-o", "a.sig", "m")
    pqov(*MANIFEST.split(), "SUMS", "dist")
    pqov("sign", "-fk", "a.key", signed(pqov, f"{sha512('a')}  dist/a\n", "foreign"))

    def attempt(**env):
        command = [program("tests/pqov_short_of_memory")]
        return pqov(*LINES[name].split(), command=command, env=env, status=None, text=False)

    whole = attempt()
    expected = whole.returncode, whole.stdout, outputs(pqov)
    assert whole.returncode == (name == "unlisted")
    refusals = 0
    for number, letter in enumerate(whole.stderr.decode().splitlines()[-1], 1):
        if letter == "O" and extent == "own":
            continue
        done = attempt(FAIL_AT=str(number))
        result = done.returncode, done.stdout, outputs(pqov)
        # OpenSSL 3.0 itself crashes when some of its own allocations fail.
        refused = (done.returncode == 2 and done.stderr) or (letter == "O" and done.returncode < 0)
        assert result == expected or (refused and not result[2]), (number, letter, done.stderr[-500:])
        refusals += done.returncode == 2
    assert refusals > 0 or name == "list"
