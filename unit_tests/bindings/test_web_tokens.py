"""JSON Web Tokens: the manual's page, the example issuer and service, and tokens across the languages."""

import contextlib
import json
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest

from helpers.doc_commands import blocks, run_shell
from helpers.harness import BUILD, ROOT, make, need, need_openssl, run
from helpers.js_project import install_js_package
from helpers.small_library import commit_snapshot

pytestmark = pytest.mark.ci
PAGE = "docs/jwt.md"
# No proxy of the environment's may stand between the checks and their own servers.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def with_the_package():
    need_openssl()
    if sys.version_info < (3, 11):
        pytest.skip("the package needs Python 3.11")
    make("python", f"PYTHON={sys.executable}")
    return {"PYTHONPATH": str(BUILD / "python"), "no_proxy": "127.0.0.1"}


def test_the_pages_python():
    examples = "".join(block.text for block in blocks(PAGE, "python"))
    assert run(sys.executable, "-c", examples, env=with_the_package()).stdout == "alice\nbob\n"


@contextlib.contextmanager
def serving(name, *arguments):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    with subprocess.Popen(command, env=with_the_package(), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def ask(address, data=None, **headers):
    try:
        return OPENER.open(urllib.request.Request(address, data, headers), timeout=60).read().decode()
    except urllib.error.HTTPError as error:
        return error.code


def test_an_issuer_rotates_its_keys():
    with (
        serving("token_issuer.py") as issuer,
        serving("token_service.py", issuer) as patient,
        serving("token_service.py", issuer, "0.01") as eager,
    ):

        def answers(token):
            time.sleep(0.02)
            return [ask(service, Authorization=f"Bearer {token}") for service in (patient, eager)]

        first = ask(f"{issuer}/token", b"")
        assert answers(first) == ["Hello, alice"] * 2 and answers(first[:-8] + "A" * 8) == [401] * 2
        ask(f"{issuer}/rotate", b"")
        second = ask(f"{issuer}/token", b"")
        assert first.split(".")[0] != second.split(".")[0]
        assert answers(second) == answers(first) == ["Hello, alice"] * 2
        ask(f"{issuer}/rotate", b"")
        assert answers(first) == ["Hello, alice", 401]


# Each prints the subject of every [key set, token] that it is given, and then such a pair for each algorithm.
ALGORITHMS = ["uov-Is-pkc-skc", "uov-Ip-r3-pkc", "snova-I-S"]
PYTHON = """
import json, sys, jwt, pqov
pqov.jwt.register()
for keys, token in json.load(sys.stdin):
    key = pqov.jwt.KeySet.from_json(keys).key_for(token)
    print(jwt.decode(token, key)["sub"], end=" ")
print()
for key in map(pqov.SecretKey.generate, sys.argv[1:]):
    published = pqov.jwt.to_jwks([key.public_key()])
    (jwk,) = published["keys"]
    token = jwt.encode({"sub": "python"}, key, jwk["alg"], {"kid": jwk["kid"]})
    print(json.dumps([json.dumps(published), token]))
"""
JAVASCRIPT = """
import { json } from "node:stream/consumers";
import { KeySet, SecretKey } from "pqov";
import { signJWT, verifyJWT } from "pqov/jwt";
const given = await json(process.stdin);
const claims = await Promise.all(given.map(([keys, token]) => verifyJWT(token, KeySet.fromJWKS(keys))));
console.log(claims.map(({ sub }) => sub).join(" "));
for (const key of process.argv.slice(2).map((name) => SecretKey.generate(name))) {
  const published = JSON.stringify(await new KeySet([key.publicKey]).toJWKS());
  console.log(JSON.stringify([published, await signJWT({ sub: "js" }, key)]));
}
"""
GO = """
func main() {
    var given [][2]string
    must(0, json.NewDecoder(os.Stdin).Decode(&given))
    for _, pair := range given {
        var keys pqovjwt.KeySet
        must(0, json.Unmarshal([]byte(pair[0]), &keys))
        fmt.Print(must(must(jwt.Parse(pair[1], keys.Keyfunc)).Claims.GetSubject()), " ")
    }
    fmt.Println()
    for _, name := range os.Args[1:] {
        key := must(pqov.GenerateKey(pqov.Algorithm(name)))
        published := must(json.Marshal(must(pqovjwt.NewKeySet(key.PublicKey()))))
        token := must(must(pqovjwt.NewSigner(key)).Sign(jwt.MapClaims{"sub": "go"}))
        must(0, json.NewEncoder(os.Stdout).Encode([]string{string(published), token}))
    }
}
"""


def test_each_language_verifies_the_others(tmp_path):
    need("go")
    env = with_the_package()
    app = install_js_package(tmp_path)
    (app / "tokens.js").write_text(JAVASCRIPT)

    commit_snapshot(tmp_path / "go/libpqov")
    env["MAKEFLAGS"] = r"BACKENDS=ref SETS=Is\ Ip-r3\ I-S"
    module = tmp_path / "go/module"
    module.mkdir()
    run("go", "mod", "init", "app", cwd=module)
    (example,) = blocks(PAGE, "go")
    (module / "main.go").write_text(example.text)
    run_shell(blocks(PAGE, "sh"), module, env)
    assert run("go", "run", ".", cwd=module, env=env).stdout == "alice\n"
    start = example.text.partition("func main")[0].replace('"time"', '"encoding/json"; "os"')
    (module / "main.go").write_text(start + GO)
    run("go", "build", cwd=module, env=env)

    commands = {"python": [sys.executable, "-c", PYTHON], "js": ["node", "tokens.js"], "go": [module / "app"]}
    made = []
    for command in commands.values():
        made += map(
            json.loads, run(*command, *ALGORITHMS, input="[]", cwd=app, env=env).stdout.splitlines()[1:]
        )
    for command in commands.values():
        subjects = run(*command, input=json.dumps(made), cwd=app, env=env).stdout.split()
        assert subjects == [language for language in commands for _ in ALGORITHMS]
