"""Chooses checks by tier and by name, and holds the fixtures that several folders use."""

import pytest

pytest.register_assert_rewrite("helpers")

from helpers.cli_support import desk  # noqa: E402
from helpers.provider_support import session  # noqa: E402

TIERS = ["quick", "ci", "full"]
FROM_COLLECTION = {}


def pytest_addoption(parser):
    parser.addoption("--tier", choices=TIERS, default="quick", help="run this tier and those before it")
    parser.addoption("--after", choices=TIERS, help="leave out this tier and those before it")
    parser.addoption("--only", nargs="*", default=[], metavar="PREFIX", help="names such as kat.library")


def pytest_configure():
    if not __debug__:
        raise pytest.UsageError("the checks are assertions, which -O and PYTHONOPTIMIZE turn off")


def pytest_make_parametrize_id(val):
    return str(val).encode("unicode_escape").decode()


def name_of(item):
    """test_kat.py::test_library[ref-Is-1] is "kat.library ref Is 1"."""
    area, function = item.path.stem.removeprefix("test_"), item.originalname.removeprefix("test_")
    arguments = item.callspec.params.values() if hasattr(item, "callspec") else []
    return " ".join([f"{area}.{function}", *map(str, arguments)])


def tier_of(item):
    return next((mark.name for mark in item.iter_markers() if mark.name in TIERS), "quick")


def pytest_collection_modifyitems(config, items):
    option = config.option
    tiers = TIERS[TIERS.index(option.after) + 1 if option.after else 0 : TIERS.index(option.tier) + 1]
    prefixes = tuple(option.only) or ""
    names = [name_of(item) for item in items]
    unknown = [prefix for prefix in option.only if not any(name.startswith(prefix) for name in names)]
    # With xdist this runs in each worker, and only the first process reports.
    getattr(config, "workeroutput", FROM_COLLECTION)["unknown"] = unknown
    items[:] = [] if unknown else items
    items[:] = [item for item in items if tier_of(item) in tiers and name_of(item).startswith(prefixes)]


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    FROM_COLLECTION.update(getattr(node, "workeroutput", {}))


def pytest_terminal_summary(terminalreporter, exitstatus):
    """Shows what the checks that passed gave to record_property("note", ...)."""
    for report in terminalreporter.getreports("passed"):
        for _, note in report.user_properties:
            terminalreporter.line(note)
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
        terminalreporter.line(" ".join(["no check matches", *FROM_COLLECTION.get("unknown", [])]), red=True)


@pytest.fixture
def pqov():
    """The command, in a folder with a key pair and a signed message."""
    with desk() as command:
        yield command


@pytest.fixture
def openssl(flavour):
    """OpenSSL's command with the provider, for a check that has the parameter flavour."""
    with session(flavour) as command:
        yield command
