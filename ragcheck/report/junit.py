"""JUnit XML. It holds a failure exactly when the gate fails, so that CI tools agree with the exit code."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ragcheck.records.result import CaseResult, Finding, Result
from ragcheck.report import wording

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(result: Result) -> str:
    root = Element("testsuites", name="ragcheck", time=str(result.run.seconds))
    gate = SubElement(root, "testsuite", name="gate")
    verdict = SubElement(gate, "testcase", classname="gate", name="verdict")
    if not result.passed:
        _outcome(verdict, "failure" if result.verdict == "fail" else "error", wording.headline(result))
    for finding in result.findings:
        test = SubElement(gate, "testcase", classname="gate", name=f"{finding.rule}: {finding.subject}")
        _outcome(test, _tag(finding), finding.message, "\n".join(finding.cases))

    cases = SubElement(root, "testsuite", name="cases")
    blocking = wording.blocking_ids(result)
    for case in result.cases:
        _add_case(cases, case, blocks=case.id in blocking, run_passed=result.passed)

    for element in (gate, cases, root):
        element.set("tests", str(len(element.findall(".//testcase"))))
        element.attrib |= {name: str(len(element.findall(f".//{tag}"))) for name, tag in _COUNTS.items()}
    indent(root)
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("\ufffd", tostring(root, "unicode")) + "\n"
    )


def _add_case(suite: Element, case: CaseResult, *, blocks: bool, run_passed: bool) -> None:
    test = SubElement(suite, "testcase", classname=case.category, name=case.id)
    if case.origin:
        test.attrib |= {"file": case.origin.file, "line": str(case.origin.line or 1)}
    if case.passed and not blocks:
        return
    message = wording.fault_text(case)
    details = [f"Question: {case.question}", f"Answer: {case.answer or ''}", *wording.fault_details(case)]
    if case.known_failure or run_passed:
        why = "Known failure" if case.known_failure else "Failed, within what the gate allows"
        _outcome(test, "skipped", f"{why}: {message}", "\n".join(details))
    else:
        _outcome(test, "error" if case.error else "failure", message, "\n".join(details))


def _tag(finding: Finding) -> str:
    return "skipped" if finding.inherited else "error" if finding.rule == "unscored" else "failure"


def _outcome(test: Element, tag: str, message: str, details: str = "") -> None:
    SubElement(test, tag, message=message).text = details
