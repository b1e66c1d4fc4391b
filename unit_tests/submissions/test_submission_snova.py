"""SNOVA's submission trees build, and give the published answers."""

import pytest

from helpers.harness import FASTEST, SNOVA_DIGESTS, run, sha256_of
from helpers.submission_support import NIST, SUPERCOP, script

pytestmark = pytest.mark.ci


def folders(path):
    return {entry.name for entry in path.iterdir() if entry.is_dir()}


@pytest.mark.parametrize(
    "arguments, backend, folder, name, file",
    [
        (["--scheme", "snova"], FASTEST, "V_B_aes", "snova-V-B-aes", "SNOVA_V_B_AES"),
        (["--sets", "snova-24-5-4"], "ref", "24_5_4", "snova-24-5-4", "SNOVA_24_5_4_SSK"),
    ],
)
def test_nist(arguments, backend, folder, name, file, tmp_path):
    script(NIST, tmp_path / "tree", *arguments, "--backends", backend)
    top = (
        tmp_path
        / "tree"
        / ("Reference_Implementation" if backend == "ref" else f"Optimized_Implementation/{backend}")
    )
    recommended = {
        f"{level}_{kind}{aes}" for level in ("I", "III", "V") for kind in "KBS" for aes in ("", "_aes")
    }
    assert folders(top) == (recommended if "--scheme" in arguments else {"24_5_4", "24_5_4_shake"})
    run(top / "generate_KAT.sh", env={"KAT_INSTANCES": folder, "KAT_RECORDS": "10", "CFLAGS": "-O1 -Werror"})
    assert sha256_of(top / f"KAT/{folder}/PQCsignKAT_{file}.rsp") == SNOVA_DIGESTS[name, "ssk"][10]
    run("make", "-j2", f"PROJ={folder}", "CFLAGS=-O1 -Werror -flto", cwd=top)
    assert "checks passed" in run(top / "sign_api-test").stdout
    assert [path for path in top.glob("build/*/*.o") if b".gnu.lto_" in path.read_bytes()] == []


def test_supercop(tmp_path):
    """The script compiles each primitive as SUPERCOP does, and runs its tests to get the checksums."""
    script(SUPERCOP, tmp_path / "tree", "--sets", "I-S", "--backends", f"ref,{FASTEST}")
    primitives = tmp_path / "tree/crypto_sign"
    assert folders(primitives) == {"snova1s", "snova1saes"}
    assert "#define CRYPTO_PUBLICKEYBYTES 1016" in (primitives / "snova1s/ref/api.h").read_text()
    assert len({(primitives / name / "checksumsmall").read_text() for name in folders(primitives)}) == 2
