"""Checksum lists: what manifest writes, and what check makes of a tree."""

import hashlib
import os
import shutil
import signal

import pytest

from helpers.cli_support import INTERRUPTIBLE, STORED, program, stored
from helpers.harness import need, need_linux, need_linux_x86
from helpers.release_support import add_ed25519, as_json, fingerprint, plant, sha512, signed

TREE = {"dist/b": "bee", "dist/a": "", "dist/sub/c": "sea" * 100_000, "dist/.hidden": "h", "dist/B": "x"}
MANIFEST = ["manifest", "-k", "k.key", "-o", "SUMS"]
CHECK = ["check", "-p", "k.pub"]
ODD = ["a b", " lead", "trail ", "*star", "#hash", "-", "-x", "a\nb", "a\\nb", "cr\r", "\x1b[2J", "é", "..."]
ODD += ["a) = b", os.fsdecode(b"\xff")]


@pytest.fixture
def release(pqov):
    plant(pqov, TREE)
    pqov(*MANIFEST, "--comment", "version 1", "dist")
    return pqov


def states(document):
    return {entry["file"]: entry["state"] for entry in document["files"]}


def test_the_list(release):
    key = fingerprint(release, "k.pub")
    lines = [f"# signer: {key} uov-Ip-r2-pkc-skc", "# comment: version 1", "# folder: dist"]
    lines += [f"{sha512(TREE[name])}  {name}" for name in sorted(TREE)]
    expected = "".join(f"{line}\n" for line in lines).encode()
    assert release.get("SUMS") == expected
    assert release("verify", "-p", "k.pub", "SUMS").stdout == "SUMS: OK\n"
    for paths in [["./dist//"], ["dist/sub", "dist", "dist/a"], sorted(TREE, reverse=True)]:
        release(*MANIFEST, "-f", "--comment", "version 1", *paths)
        assert release.get("SUMS") == expected
    assert release(*CHECK, "--strict", "SUMS").stdout.splitlines() == [
        f"Signed by k.pub (uov-Ip-r2-pkc-skc, {key})",
        "Comment: version 1",
        *(f"{name}: OK" for name in sorted(TREE)),
    ]
    done = release(*CHECK, "-q", "SUMS")
    assert done.stdout + done.stderr == ""


def test_the_signature_comes_first(release):
    good = release.get("SUMS")
    for bad in [good.replace(b"version 1", b"version 2"), good.replace(b"\n", b"\r\n"), b"no list\n"]:
        release.put("SUMS", bad)
        release.refuses("SUMS", "signature is not valid", *CHECK, "SUMS", status=1)
    release.put("SUMS", good)
    # A pipe can be read only once.
    assert "dist/a: OK" in release(*CHECK, "-s", "SUMS.sig", "-", input=good.decode()).stdout
    release.put("SUMS.sig", release.get("SUMS.sig")[:-1])
    release.refuses("SUMS.sig", "truncated", *CHECK, "SUMS")
    (release / "SUMS.sig").unlink()
    release.refuses("SUMS", "no signature", *CHECK, "SUMS")


def test_a_list_binds_its_keys(release):
    release("keygen", "-o", "other")
    release("sign", "-fk", "other.key", "SUMS")
    done = release("check", "-p", "other.pub", "SUMS", status=1)
    assert done.stdout == "" and "names other signers" in done.stderr


def test_changed_missing_and_unlisted(release):
    plant(release, {"dist/new/x": "x"})
    release(*CHECK, "SUMS")
    assert release(*CHECK, "--strict", "SUMS", status=1).stderr == "pqov: dist/new/x: not listed\n"
    release.put("dist/b", "bef")
    assert release(*CHECK, "SUMS", status=1).stderr.startswith("pqov: dist/b: changed")
    (release / "dist/a").unlink()
    assert "pqov: dist/a: missing\n" in release(*CHECK, "SUMS", status=2).stderr
    release(*CHECK, "--ignore-missing", "SUMS", status=1)
    (release / "dist/B").unlink()
    os.mkfifo(release / "dist/B")
    document = as_json(release, *CHECK, "--strict", "SUMS", status=2)
    assert document["comment"] == "version 1" and document["signers"][0]["file"] == "k.pub"
    assert states(document) == {
        "dist/.hidden": "ok",
        "dist/B": "unreadable",
        "dist/a": "missing",
        "dist/b": "changed",
        "dist/sub/c": "ok",
        "dist/new/x": "unlisted",
    }


def test_one_file_fetched(release):
    shutil.rmtree(release / "dist")
    assert "no file was checked" in release(*CHECK, "--ignore-missing", "SUMS", status=2).stderr
    plant(release, {"dist/b": "bee"})
    done = release(*CHECK, "--ignore-missing", "--strict", "SUMS")
    assert done.stdout.splitlines()[2:] == ["dist/b: OK"] and done.stderr == ""


def test_strict_covers_the_folder_that_was_signed(pqov):
    """Though every file of it lies deeper."""
    plant(pqov, {"dist/lib/a": "a"})
    pqov(*MANIFEST, "dist")
    os.link(pqov / "SUMS", pqov / "dist/hard")
    (pqov / "dist/soft").symlink_to("lib")
    done = pqov(*CHECK, "--strict", "SUMS", status=1)
    assert done.stderr == "pqov: dist/hard: not listed\npqov: dist/soft: not listed\n"


def test_strict_spares_a_name_only_in_its_own_folder(release):
    for name in ["SUMS", release.put("SUMS.sig.9", "anything"), "k.pub"]:
        os.link(release / name, release / "dist/sub" / name)
        assert f"dist/sub/{name}: not listed" in release(*CHECK, "--strict", "SUMS", status=1).stderr
    release(*MANIFEST, "-f", "dist")
    assert b"  dist/sub/SUMS.sig.9\n" in release.get("SUMS")
    release.refuses(release.put("dist/.pqov-abcdef", ""), "temporary file", *MANIFEST, "-f", "dist")


@pytest.mark.ci
def test_folders_nested_too_deep(release):
    """A small stack stands for a deeper tree, which would take a minute to make."""
    need_linux()
    small_stack = ["sh", "-c", 'ulimit -s 256; exec "$0" "$@"', program()]
    folder = os.open(release / "dist", os.O_RDONLY)
    try:
        for _ in range(2100):
            os.mkdir("d", dir_fd=folder)
            outer, folder = folder, os.open("d", os.O_RDONLY, dir_fd=folder)
            os.close(outer)
        for line in [*MANIFEST, "-f", "dist"], [*CHECK, "--strict", "SUMS"]:
            assert "name too long" in release(*line, command=small_stack, status=2).stderr
    finally:
        os.close(folder)
        release("-rf", "dist", command=["rm"])


def test_the_list_inside_its_tree(pqov):
    plant(pqov, TREE)
    add_ed25519(pqov)
    inside = ["manifest", "-k", "k.key", "-fo", "dist/SUMS"]
    pqov(*inside, "-k", "e.key", "dist")
    first = pqov.get("dist/SUMS")
    pqov(*inside, "-k", "e.key", *(f"dist/{name}" for name in os.listdir(pqov / "dist")))
    assert pqov.get("dist/SUMS") == first and b"SUMS" not in first
    pqov(*CHECK, "--strict", "dist/SUMS")
    assert pqov(*inside, "dist").stderr == "" and not (pqov / "dist/SUMS.sig.2").exists()
    (pqov / "dist/latest").symlink_to("SUMS")
    pqov.refuses("dist/latest", "link to the list", *inside, "dist")
    pqov.refuses("dist/b", "also an input", "manifest", "-k", "k.key", "-fo", "dist/b", "dist/b", "m")
    pqov.refuses("k.key", "also an input", "manifest", "-k", "k.key", "-fo", "k.key", "m")
    assert pqov.get("dist/b") == b"bee"


def test_secrets_inside_the_tree(pqov):
    assert "k.key: warning" in pqov(*MANIFEST, ".").stderr
    pqov.put("pw", "phrase")
    pqov.refuses("pw", "holds the passphrase", *MANIFEST, "-f", "--passphrase-file", "pw", ".")


def test_secrets_under_other_names(pqov):
    """As where a secret is mounted as a link, or redirected."""
    plant(pqov, {"dist/pw": "phrase", "dist/key": pqov.get("k.key")})
    (pqov / "pw").symlink_to("dist/pw")
    (pqov / "key").symlink_to("dist/key")
    for name, path in [("pw", "dist/pw"), ("pw", "pw"), ("dist/pw", "pw")]:
        pqov.refuses(path, "holds the passphrase", *MANIFEST, "--passphrase-file", name, path)
    with (pqov / "pw").open() as file:
        pqov.refuses("dist/pw", "holds the passphrase", *MANIFEST, "--passphrase-file=-", "dist", stdin=file)
    for name, path in [("key", "dist/key"), ("dist/key", "key")]:
        assert f"{path}: warning" in pqov("manifest", "-k", name, "-fo", "SUMS", path).stderr


def test_a_broken_link_is_not_missing(release):
    (release / "dist/a").unlink()
    (release / "dist/a").symlink_to("gone")
    document = as_json(release, *CHECK, "--ignore-missing", "SUMS", status=2)
    assert states(document)["dist/a"] == "unreadable" and "leads nowhere" in document["error"]


def test_a_pipe_among_the_signatures(release):
    os.mkfifo(release / "SUMS.sig.3")
    assert "SUMS.sig.3: is not a regular file" in release(*CHECK, "SUMS", status=2).stderr


def test_links_and_special_files(pqov):
    plant(pqov, {"dist/lib.1": "code"})
    (pqov / "dist/lib").symlink_to("lib.1")
    (pqov / "alias").symlink_to("dist")
    pqov(*MANIFEST, "alias")
    assert f"{sha512('code')}  alias/lib\n".encode() in pqov.get("SUMS")
    pqov(*CHECK, "--strict", "SUMS")
    for target, cause in [
        (".", "link to a folder"),
        ("gone", "cannot be followed"),
        ("/dev/null", "regular"),
    ]:
        (pqov / "dist/odd").symlink_to(target)
        pqov.refuses("dist/odd", cause, *MANIFEST, "-f", "dist")
        (pqov / "dist/odd").unlink()
    os.mkfifo(pqov / "dist/odd")
    pqov.refuses("dist/odd", "not a regular file", *MANIFEST, "-f", "dist")


def test_refused_paths(release):
    (release / "empty").mkdir()
    for name, cause, line in [
        ("/", "relative", "-f /"),
        ("dist/../m", "relative", "-f dist/../m"),
        ("standard input", "cannot be listed", "-f -"),
        ("gone", "No such file", "-f dist gone"),
        ("SUMS", "no file to list", "-f empty"),
        ("SUMS", "--force", "dist"),
    ]:
        release.refuses(name, cause, *MANIFEST, *line.split())
    release.refuses("-", "needs a NAME", "manifest", "-k", "k.key", "-o-", "dist")


def test_odd_names(pqov):
    need_linux()
    need("sha512sum")
    plant(pqov, {name: os.fsencode(name) for name in ODD})
    paths = [f"./{name}" for name in ODD]
    pqov(*MANIFEST, *paths)
    assert pqov("-c", "--strict", "SUMS", command=["sha512sum"], text=False).stdout.count(b": OK\n") == len(
        ODD
    )
    lists = [pqov.get("SUMS")]
    for tool in ["sha256sum", "sha512sum"]:
        for style in ["--text", "--binary", "--tag"]:
            lists.append(pqov(style, *paths, command=[tool], text=False).stdout)
    for content in lists:
        files = as_json(pqov, *CHECK, signed(pqov, content))["files"]
        found = [bytes.fromhex(f["file_hex"]) if "file_hex" in f else f["file"].encode() for f in files]
        assert sorted(found) == sorted(map(os.fsencode, ODD))
    shown = pqov(*CHECK, "SUMS").stdout
    assert shown.count("\n") == 1 + len(ODD) and "\x1b" not in shown


def test_a_comment_is_only_text(pqov):
    comment = f"v1\n{sha512('')}  forged\r\x1b[2J\\n\u202e"
    pqov(*MANIFEST, "--comment", comment, "m")
    assert len(pqov.get("SUMS").splitlines()) == 4 and b"\x1b" not in pqov.get("SUMS")
    shown = rf"Comment: v1\n{sha512('')}  forged\r\x1b[2J\\n\xe2\x80\xae"
    assert pqov(*CHECK, "SUMS").stdout.splitlines()[1:] == [shown, "m: OK"]
    assert as_json(pqov, *CHECK, "SUMS")["comment"] == comment
    foreign = signed(pqov, f"# a\x1b[2J\n# b\n{sha512('x')}  {pqov.put('x', 'x')}\n")
    assert pqov(*CHECK, foreign).stdout.splitlines()[1] == r"Comment: a\x1b[2J\nb"


def test_untidy_lists(pqov):
    plant(pqov, {"a": "1", "b c": "2"})
    short = hashlib.sha256(b"2").hexdigest()
    clean = f"{sha512('1')}  a\n{short}  b c\n"
    for content in [
        *(clean.replace("\n", end) for end in ["\r\n", "\r", "\n\n \t"]),
        *(clean.encode(encoding) for encoding in ["utf-8-sig", "utf-16"]),
        clean.rstrip(),
        clean.replace("  ", " "),
        f"{sha512('1').upper()} *./a\nSHA2-256(b c)= {short} \n",
    ]:
        assert pqov(*CHECK, signed(pqov, content)).stdout.splitlines()[1:] == ["a: OK", "b c: OK"], content
    padded = signed(pqov, clean.replace("\n", " \n"))
    assert "a : missing; the white space" in pqov(*CHECK, padded, status=2).stderr
    # Each line counts, so a name cannot have two checksums.
    pqov(*CHECK, signed(pqov, clean + clean))
    pqov(*CHECK, signed(pqov, f"{clean}{sha512('2')}  a\n"), status=1)


def test_refused_lists(pqov):
    digest = sha512(pqov.put("a", "a"))
    for line, cause in [
        *((f"{digest}  {name}", "absolute, or climbs") for name in [pqov / "a", "../a", "x/../a", "x/.."]),
        (f"SHA512 (../a) = {digest}", "climbs"),
        (f"{digest}  ./", "names no file"),
        (f"\\{digest}  a\\t", "backslash"),
        *((bad, "not a SHA-256") for bad in [digest, f"{digest[:40]}  a", f"SHA256 (a) = {digest}", "text"]),
    ]:
        pqov.refuses("SUMS", f"line 2: .*{cause}", *CHECK, signed(pqov, f"{digest}  a\n{line}\n"))
    pqov.refuses("SUMS", "not text", *CHECK, signed(pqov, f"{digest}  a\0b\n"))
    pqov.refuses("SUMS", "lists no file", *CHECK, signed(pqov, "# nothing\n"))
    header = f"# signer: {fingerprint(pqov, 'k.pub')}\n# folder: \\x2e./x\n"
    pqov.refuses("SUMS", "line 2: .*climbs", *CHECK, signed(pqov, f"{header}{digest}  a\n"))
    os.truncate(pqov / "SUMS", (256 << 20) + 1)
    assert "above 256 MiB" in pqov(*CHECK, "SUMS", status=2).stderr


def test_many_files(pqov):
    """More than the threads, and sizes on either side of a piece's."""
    files = {f"d/{i % 7}/{i}": str(i) for i in range(500)}
    files |= {f"d/{size}": "x" * size for size in [131071, 131072, 131073, 262144]}
    plant(pqov, files)
    pqov(*MANIFEST, "d")
    assert pqov.get("SUMS").decode().splitlines()[2:] == [f"{sha512(files[n])}  {n}" for n in sorted(files)]


def test_stored_lists(pqov):
    shutil.copytree(STORED / "release", pqov.folder, dirs_exist_ok=True)
    pqov("pubkey", "-k", STORED / "default.key.pem", "-o", "a.pub")
    keys = ["-p", "a.pub", "-p", "ed25519.pub.pem", "-p", "k.pub", "--strict"]
    for name, count, comment in [
        ("single", 1, "version 1.0"),
        ("hybrid", 2, "version 1.1\n\\ \x1b é"),
        ("armored", 3, None),
    ]:
        document = as_json(pqov, "check", *keys, "--require", count, name)
        assert (len(document["signers"]), document["comment"]) == (count, comment)
        assert states(document) == {"dist/app.txt": "ok", "dist/doc/read me.txt": "ok"}
    pqov("manifest", "-k", "seed-only.key.pem", "-o", "again", "--comment", "version 1.0", "dist")
    assert pqov.get("again") == stored("release/single")


def test_no_signature_of_an_earlier_list_is_left(pqov):
    pqov("keygen", "-o", "b")
    both, one = ["manifest", "-k", "k.key", "-k", "b.key", "-o", "L"], ["manifest", "-k", "k.key", "-o", "L"]
    pqov(*both, "m")
    pqov(*one, "-f", "m")
    assert not (pqov / "L.sig.2").exists()
    pqov("check", "-p", "k.pub", "L")

    for name in "L", "L.sig":
        (pqov / name).unlink()
    pqov.refuses(pqov.put("L.sig.7", "old"), "--force", *one, "m")
    pqov.put("L.sig.7", pqov.get("b.key"))
    pqov.refuses("L.sig.7", "also an input", "manifest", "-k", "L.sig.7", "-fo", "L", "m")


@pytest.mark.ci
def test_all_outputs_or_none(release):
    need_linux_x86()
    add_ed25519(release)
    faulty = [program("tests/pqov_with_faults")]
    line = [*MANIFEST, "-f", "-k", "e.key", "m"]
    for fault in [*(f"fsync {n} full" for n in (1, 2, 3)), *(f"rename {n} full" for n in range(1, 6))]:
        release.refuses(None, "No space", *line, command=faulty, env={"FAULT": fault})
    before = release.contents()
    interrupted = {"command": [*INTERRUPTIBLE, *faulty], "status": -signal.SIGINT}
    release(*line, env={"FAULT": "read 5 interrupt"}, **interrupted)
    assert release.contents() == before
    release(*line, env={"FAULT": "rename 2 interrupt"}, **interrupted)
    assert set(release.contents()) == {*before, "SUMS.sig.2"}
    release(*CHECK, "-p", "e.pub", "--require", "2", "SUMS")
    # With one key, the second signature goes only if all else succeeds.
    for fault in (f"rename {n} full" for n in range(1, 5)):
        release.refuses(None, "No space", *MANIFEST, "-f", "m", command=faulty, env={"FAULT": fault})


@pytest.mark.ci
def test_a_file_that_fails_to_read(pqov):
    need_linux_x86()
    faulty = [program("tests/pqov_with_faults")]
    pqov.refuses("m", "not permitted", *MANIFEST, "m", command=faulty, env={"FAULT": "open 2 denied"})
    done = pqov(*MANIFEST, "m", command=faulty, env={"FAULT": "read 3 !echo >>m"}, status=2)
    assert done.stderr == "pqov: m: changed while it was being read\n" and not (pqov / "SUMS").exists()
