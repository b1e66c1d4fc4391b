"""The command, the provider and Python over a libpqov with fewer sets than usual, or with one more."""

import re
import sys

import pytest

from helpers.cli_support import Desk, private_key_info, public_key_info, stored
from helpers.doc_commands import blocks
from helpers.harness import BUILD, ROOT, VARIANTS, checkout, make, need, need_openssl, run
from helpers.safety_builds import FASTEST

LEFT_OUT = "is not in this build of libpqov"
TARGETS = ["apps", "python", f"PYTHON={sys.executable}"]


class Apps:
    """The three programs of one build folder, each run in another folder."""

    def __init__(self, build, folder):
        self.build, self.pqov = build, Desk(folder)

    def command(self, *arguments, **options):
        return self.pqov(*arguments, command=[self.build / "pqov"], **options)

    def refuses(self, name, cause, *arguments):
        self.pqov.refuses(name, cause, *arguments, command=[self.build / "pqov"])

    def info(self, *arguments):
        return self.pqov.info(*arguments, command=[self.build / "pqov"])

    def signs(self, name, *options):
        self.command("sign", "-f", "-k", f"{name}.key", "-p", f"{name}.pub", *options, "m")
        assert self.command("verify", "-p", f"{name}.pub", *options, "m").stdout == "m: OK\n"

    def openssl(self, verb, *arguments, **options):
        providers = ["-provider-path", self.build, "-provider", "pqovprovider", "-provider", "default"]
        return run("openssl", verb, *providers, *arguments, cwd=self.pqov.folder, **options)

    def offered(self):
        listing = self.openssl("list", "-signature-algorithms").stdout
        return set(re.findall(r"uov-[\w-]*?-(?:classic|pkc-skc|pkc)\b", listing))

    def python(self, code, **options):
        env = {"PYTHONPATH": str(self.build / "python")}
        return run(sys.executable, "-c", f"import pqov\n{code}", cwd=self.pqov.folder, env=env, **options)

    def python_refuses(self, code, cause):
        assert re.search(f"\nValueError: .*{cause}", self.python(code, status=1).stderr)


def need_apps():
    need_openssl()
    need("openssl")
    if sys.version_info < (3, 11):
        pytest.skip("the Python package needs Python 3.11")


def only(sets, pqov):
    need_apps()
    build = BUILD / f"only-{sets.replace(' ', '+')}"
    make(f"SETS={sets}", "CFLAGS=-O1", f"BACKENDS={FASTEST}", *TARGETS, build=build)
    return Apps(build, pqov.folder)


def names_of(*sets):
    return [f"uov-{name}-{variant}" for name in sets for variant in VARIANTS]


@pytest.mark.ci
@pytest.mark.parametrize("sets", ["Is", "Ip-r3", "Ip-r2 III-r2"])
def test_a_subset_works(pqov, sets):
    apps, names = only(sets, pqov), names_of(*sets.split())
    assert f"(backend {FASTEST})" in apps.command("--version").stdout
    assert re.findall(r"^uov\S+", apps.command("list").stdout, re.M) == names
    speed = apps.command("speed").stdout
    assert re.findall(r"^uov\S+", speed, re.M) == names and "optimisation" not in speed
    assert apps.offered() == set(names)
    assert apps.python("print(*pqov.algorithms())").stdout.split() == names

    if sets == "Is":
        apps.command("keygen", "-o", "default")
    else:
        apps.refuses(None, f"the default, uov-Is-pkc-skc, {LEFT_OUT}; give -a", "keygen", "-o", "default")
    for name in names[:3]:
        warning = apps.command("keygen", "-a", name, "-o", name).stderr
        assert warning.endswith(f"; prefer {name.replace('r2', 'r3')}\n") if "r2" in name else warning == ""
        assert apps.info(f"{name}.key")["algorithm"] == name
        apps.signs(name)
        pqov("verify", "-p", f"{name}.pub", "m")
        apps.openssl("pkeyutl", "-sign", "-rawin", "-inkey", f"{name}.key", "-in", "m", "-out", "m.sig")
        apps.python(
            f"key = pqov.load_secret_key(open('{name}.key', 'rb').read())\n"
            "key.public_key().verify(open('m.sig', 'rb').read(), open('m', 'rb').read())"
        )

    for name in "uov-V-r3-pkc", "uov-V-r2":
        apps.refuses(name, LEFT_OUT, "speed", "-a", name)
        apps.python_refuses(f"pqov.SecretKey.generate('{name}')", LEFT_OUT)
    pqov.put("v.der", public_key_info("1.3.9999.9.8.1", bytes(446992)))
    apps.refuses("v.der", f"uov-V-r3-pkc, which {LEFT_OUT}", "info", "v.der")
    apps.python_refuses("pqov.load_public_key(open('v.der', 'rb').read())", f"uov-V-r3-pkc, which {LEFT_OUT}")
    apps.openssl("pkey", "-pubin", "-inform", "DER", "-in", "v.der", status=1)


@pytest.mark.ci
def test_without_round_2(pqov):
    apps = only("Ip-r3", pqov)
    pqov.put("oqs.key", stored("oqs.key.pem"))
    pqov.put("oqs.pub", stored("oqs.pub.pem"))
    for name in "k.key", "k.pub", "oqs.key", "oqs.pub":
        apps.refuses(name, f"uov-Ip-r2-pkc-skc, (which )?{LEFT_OUT}", "info", name)
    apps.openssl("pkey", "-in", "oqs.key", status=1)
    apps.refuses("OV_Is_pkc", LEFT_OUT, "keygen", "-a", "OV_Is_pkc", "-o", "a")

    # A seed under Bouncy Castle's bare OID is of round 2, whatever the caller says.
    pqov.put("seed.der", private_key_info("1.3.6.1.4.1.22554.2.14.6", bytes(range(32))))
    named = ["-a", "uov-Ip-r3-pkc-skc", "seed.der"]
    apps.refuses("seed.der", f"uov-Ip-r2-pkc-skc, which {LEFT_OUT}", "info", *named)
    pqov.put("seed.der", private_key_info("1.3.6.1.4.1.22554.2.14.6.3", bytes(range(32))))
    assert apps.info(*named) == pqov.info(*named)
    apps.refuses(
        "a", "would read back as uov-Ip-r2-pkc-skc", "convert", "--oid", "bouncy-castle", "-o", "a", *named
    )


@pytest.mark.ci
def test_without_round_3(pqov):
    apps = only("Ip-r2 III-r2", pqov)
    for name in "oqs.key.pem", "oqs.pub.pem":
        assert apps.info(pqov.put(name, stored(name))) == pqov.info(name)
    pqov.put("r2.der", public_key_info("1.3.6.1.4.1.22554.2.14.8", bytes(189232)))
    assert LEFT_OUT in apps.info("r2.der")["round"]
    assert apps.command("convert", "--oid", "oqs", "k.pub").stdout.encode() == stored("oqs.pub.pem")

    # The compact public keys of III have one length in both rounds.
    pqov.put("r3.der", public_key_info("1.3.9999.9.7.1", bytes(189232)))
    apps.refuses("r3.der", f"uov-III-r3-pkc, which {LEFT_OUT}", "info", "r3.der")
    named = ["-a", "uov-III-r2-pkc", "r3.der"]
    assert apps.info(*named) == pqov.info(*named)
    apps.refuses(None, "would read back as uov-III-r3-pkc", "convert", "--oid", "oqs", *named)


@pytest.mark.ci
def test_the_recipe_for_a_set(pqov):
    need_apps()
    need("python3")
    add_set, add_oids = blocks("CONTRIBUTING.md", "sh", "Adding a parameter set")
    toy = "uov-toy-pkc-skc"
    with checkout() as tree:
        apps = Apps(tree / "build", pqov.folder)

        def follow(block):
            run("sh", "-eu", "-c", block.text, cwd=tree)
            run("make", "-j2", "SETS=Is toy", "CFLAGS=-O0 -Werror", *TARGETS, cwd=tree)

        follow(add_set)
        source = ROOT / "unit_tests/platforms/backend_of.c"
        run("cc", "-Isrc", "-Iutils", source, "build/libpqov.a", "-o", "backend_of", cwd=tree)
        assert run(tree / "backend_of", "uov-Is").stdout.strip() == FASTEST
        assert run(tree / "backend_of", toy).stdout.strip() == "ref"
        assert "without optimisation" in apps.command("speed", "-a", toy).stdout

        for encoding in "raw", "hex":
            warning = apps.command("keygen", "-a", toy, "--format", encoding, "-o", encoding).stderr
            assert warning.endswith("below NIST level 1\n")
            apps.signs(encoding, "-a", toy)
        assert apps.info("-a", toy, "raw.key")["signature"] == f"{60 + 16} bytes"
        apps.command("convert", "-a", toy, "--variant", "classic", "--format", "raw", "-o", "big", "raw.pub")
        assert len(pqov.get("big")) == 14 * 60 * 61 // 2
        refused = apps.command("keygen", "-a", toy, "-o", "pem", status=2).stderr
        assert f"{toy} has no OID" in refused and not list(pqov.folder.glob("pem*"))
        apps.refuses(None, f"{toy} has no OID", "pubkey", "-a", toy, "-k", "raw.key")
        key = f"key = pqov.SecretKey.from_secret_bytes('{toy}', open('raw.key', 'rb').read())\n"
        apps.python(key + "key.public_key().verify(key.sign(b'm'), b'm')")
        apps.python_refuses(key + "key.secret_bytes(pqov.Encoding.PEM, None)", f"{toy} has no OID")
        assert apps.offered() == set(names_of("Is"))

        follow(add_oids)
        for name in names_of("toy"):
            apps.command("keygen", "-a", name, "-o", name)
            apps.signs(name)
        oid = re.search(r"OID (2\.25\.\d+\.3)$", apps.info(f"{toy}.key")["format"])[1]
        apps.command("convert", "-a", toy, "--format", "der", "-o", "der", "raw.key")
        assert pqov.get("der") == private_key_info(oid, pqov.get("raw.key"))
        assert apps.python(key + "print(key.secret_bytes(pqov.Encoding.DER, None).hex())").stdout.split() == [
            pqov.get("der").hex()
        ]
        apps.refuses(None, "has no OID of OQS's", "convert", "--oid", "oqs", f"{toy}.pub")
        pqov.put("cut", pqov.get("der")[:32])
        apps.refuses("cut", "truncated", "info", "-a", toy, "cut")

        assert apps.offered() == set(names_of("Is", "toy"))
        for name in names_of("toy"):
            apps.openssl("pkeyutl", "-sign", "-rawin", "-inkey", f"{name}.key", "-in", "m", "-out", "m.sig")
            apps.command("verify", "-p", f"{name}.pub", "m")
        apps.openssl(
            "req", "-x509", "-newkey", toy, "-noenc", "-keyout", "ca.key", "-subj", "/CN=a", "-out", "ca.pub"
        )
        apps.signs("ca")
        # The attack costs 2^40, which is 103 bits short of the 2^143 gates of level 1.
        assert "security: 25 bits" in apps.openssl("pkey", "-in", "ca.key", "-text", "-noout").stdout
