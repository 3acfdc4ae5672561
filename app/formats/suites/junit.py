"""JUnit XML, as pytest, CTest, lit, GoogleTest and Maven write it."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from app.errors import Refused
from app.formats.reading import Reading, as_number
from app.formats.source import Source
from app.formats.suites.tally import Tally
from app.formats.times import iso_time, with_zone


def recognises(source: Source) -> bool:
    return source.head.lstrip().startswith("<") and "<testsuite" in source.text


def read(source: Source, reading: Reading) -> None:
    root = _parse(source.text)
    tally = Tally()
    for suite in (element for element in root.iter() if element.tag in ("testsuite", "testsuites")):
        for case in suite.findall("testcase"):
            name = _name(suite, case)
            tally.failed[name] = any(child.tag in ("failure", "error") for child in case)
            tally.seconds.pop(name, None)
            if case.find("skipped") is not None or case.get("status") in ("notrun", "disabled"):
                reading.leave_out(None, f"the time of {name[:200]}, which did not run")
            elif seconds := _seconds(case):
                tally.seconds[name] = (None, seconds)
    timed = [root] if _seconds(root) else root.findall("testsuite")
    tally.total_seconds = [total for suite in timed if (total := as_number(_seconds(suite))) is not None]
    stamps = (iso_time(element.get("timestamp")) for element in (root, *root.findall("testsuite")))
    # Reproducible builds write 1970.
    started = next((stamp for stamp in stamps if stamp and stamp.year > 1980), None)
    if not tally.failed:
        return reading.leave_out(None, "the file lists no testcase")
    return tally.add_to(reading, started and with_zone(started, source.hints, reading))


def _parse(text: str) -> Element:
    try:
        return ElementTree.fromstring(text.lstrip())
    except ParseError as error:
        raise Refused(f"the XML is cut off or invalid: {error}") from None
    except DefusedXmlException:
        raise Refused("the XML declares entities, which JUnit files do not need") from None


def _name(suite: Element, case: Element) -> str:
    name, group = case.get("name", ""), case.get("classname") or suite.get("name")
    return f"{group}.{name}" if group and group != name else name


def _seconds(element: Element) -> str:
    """Maven writes 1,234.5, or 0,012 in some locales."""
    text = element.get("time", "").removesuffix("s")
    return text.replace(",", "" if "." in text else ".")
