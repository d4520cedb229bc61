"""A pytest plugin: where the variable `CI` is set, a marked test fails instead of skipping.

A skip would hide that its corpus or program is missing. One that no installation can avoid says so
with a reason that starts with `platform:`.
"""

import os

import pytest

MARKS = ("data", "external", "slow")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    report = yield
    if any(map(item.get_closest_marker, MARKS)):
        fail_if_skipped(report)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    """A module that skips as it is imported shows no marks, so it counts as marked."""
    report = yield
    fail_if_skipped(report)
    return report


def fail_if_skipped(report):
    is_ci = os.environ.get("CI", "").lower() not in ("", "0", "false")
    if is_ci and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if not reason.startswith("platform:"):
            report.outcome = "failed"
            report.longrepr = f"CI is set, so this test may not skip: {reason}"
