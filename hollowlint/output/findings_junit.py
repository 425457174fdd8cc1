"""Findings as JUnit XML: a suite for each file, and a failed case for each finding."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hollowlint.model.findings import Finding, Severity
from hollowlint.output.report import Report
from hollowlint.output.terminal import printable


def as_junit(report: Report, lowest: Severity) -> str:
    by_file: dict[str, list[Finding]] = defaultdict(list, {file.span.path: [] for file in report.files})
    for finding in report.at_least(lowest):
        by_file[finding.span.path].append(finding)
    suites = Element("testsuites", name="hollowlint")
    for path in (*by_file, *report.unread):
        name = printable(report.texts.shown(path))
        suite = SubElement(suites, "testsuite", name=name, file=name)
        for finding in by_file.get(path, ()):
            place = report.place(finding.span)
            case = SubElement(suite, "testcase", name=f"{finding.rule} {finding.id}", classname=name)
            failure = SubElement(case, "failure", message=printable(finding.message), type=finding.severity)
            failure.text = printable(f"{place}: {report.described(finding)}")
        if len(suite) == 0:
            case = SubElement(suite, "testcase", name="hollowlint", classname=name)
            if path in report.unread:
                SubElement(case, "error", message=printable(report.unread[path]), type="unread")
        _count(suite)
    _count(suites)
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _count(element: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        element.set(attribute, str(sum(1 for _ in element.iter(tag))))
