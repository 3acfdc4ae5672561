"""JUnit XML, as pytest, CTest, lit, GoogleTest and Maven write it."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from app.errors import Refused
from app.formats.reading import Reading, as_number
from app.formats.source import Source
from app.formats.suites.tally import Tally
from app.formats.times import iso_time, with_zone

# CTest counts these as failures, but writes them as skipped.
CTEST_FAILURES = (
    "Unable to find executable",
    "Required Files Missing",
    "Fixture dependency failed",
    "Missing Configuration",
    "Failed to start",
)


def recognises(source: Source) -> bool:
    return source.head.lstrip().startswith("<") and "<testsuite" in source.text


def read(source: Source, reading: Reading) -> None:
    root = _parse(source.text)
    tally = Tally()
    suites = [element for element in root.iter() if element.tag in ("testsuite", "testsuites")]
    for name, case in _named_cases(suites):
        tally.seconds.pop(name, None)
        did_not_run = case.find("skipped") is not None or case.get("status") in ("notrun", "disabled")
        tally.failed[name] = _has_failed(case) or (None if did_not_run else False)
        if did_not_run:
            reading.leave_out(None, f"the time of {name[:200]}, which did not run")
        elif seconds := _seconds(case):
            tally.seconds[name] = (None, seconds)
    # A suite whose set-up broke carries the error itself.
    tally.failed |= {suite.get("name", "suite"): True for suite in suites if _has_failed(suite)}
    timed = [root] if _seconds(root) else root.findall("testsuite")
    tally.total_seconds = [total for suite in timed if (total := as_number(_seconds(suite))) is not None]
    stamps = (iso_time(element.get("timestamp")) for element in (root, *root.findall("testsuite")))
    # Reproducible builds write 1970.
    started = next((stamp for stamp in stamps if stamp and stamp.year > 1980), None)
    if not tally.failed:
        raise Refused("the JUnit file lists no testcase")
    tally.add_to(reading, started and with_zone(started, source.hints, reading))


def _parse(text: str) -> Element:
    try:
        return ElementTree.fromstring(text.lstrip())
    except ParseError as error:
        raise Refused(f"the XML is cut off or invalid: {error}") from None
    except DefusedXmlException:
        raise Refused("the XML declares entities, which JUnit files do not need") from None


def _named_cases(suites: list[Element]) -> Iterator[tuple[str, Element]]:
    """One name in two suites is two tests, and not a second attempt."""
    cases = [(suite.get("name"), _name(suite, case), case) for suite in suites for case in suite.findall("testcase")]
    suites_with = Counter(name for _, name in {(suite, name) for suite, name, _ in cases})
    return ((f"{suite}: {name}" if suites_with[name] > 1 else name, case) for suite, name, case in cases)


def _has_failed(element: Element) -> bool:
    return any(child.tag in ("failure", "error") or child.get("message") in CTEST_FAILURES for child in element)


def _name(suite: Element, case: Element) -> str:
    name, group = case.get("name", ""), case.get("classname") or suite.get("name")
    return f"{group}.{name}" if group and group != name else name


def _seconds(element: Element) -> str:
    """Maven writes 1,234.5, or 0,012 in some locales."""
    text = element.get("time", "").removesuffix("s")
    return text.replace(",", "" if "." in text else ".")
