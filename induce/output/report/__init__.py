"""`report.html`: one page about a run, with nothing to fetch."""

from induce.output.report.page import render_report
from induce.output.report.sample import ReportSample

__all__ = ["ReportSample", "render_report"]
