"""A project outside the checkout that has the npm package, made by the commands of its page."""

from helpers.doc_commands import blocks, run_shell
from helpers.harness import BUILD, ROOT, locked, need, need_wasi

NPM = {"npm_config_audit": "false", "npm_config_fund": "false", "npm_config_prefer_offline": "true"}


def install_js_package(parent):
    need_wasi()
    need("npm")
    folder = parent / "app"
    folder.mkdir()
    (parent / "libpqov").mkdir()
    (parent / "libpqov/build").symlink_to(BUILD)
    (folder / "package.json").write_text('{"type": "module"}')
    build, install = blocks("docs/js.md", "sh", "JavaScript")
    with locked(BUILD / "js"):
        run_shell([build], ROOT, {"MAKEFLAGS": f"BUILD={BUILD}"})
        run_shell([install], folder, NPM)
    return folder
