"""Masks what looks like a secret in text that leaves the site."""

import re

MASK = "[hidden]"
SECRET_NAME = re.compile(
    r"token|secret|passw|credential|(api|access|private|licen[cs]e)[_-]?key|_key$|_pass$|_pwd$", re.I
)
VALUE = r"""("[^"\n]*"|'[^'\n]*'|\S+)"""
NAMED_VALUE = re.compile(
    rf"""(?<![\w-])(?P<lead>(?P<name>[\w-]{{1,100}})["']?(=|: *| +(?![-=])))(?=(?P<value>{VALUE}))"""
)
SECRET_SHAPES = re.compile(
    r"""
      (?<=://) [^\s/@]{1,500} (?=@)                                  # a login in a URL
    | ((?<=\s-u\ )|(?<=--user\ )) [^\s:]{1,100} : \S+                # curl's login
    | \b(?i:bearer|basic) \ + [\w.~+/=-]{8,}                         # an Authorization header
    | \b(rw_|gh[pousr]_|github_pat_|glpat-|hf_|eyJ) [\w.-]{20,}      # a token with a telling prefix
    | -----BEGIN[A-Z ]{1,30}PRIVATE\ KEY----- .*? (KEY-----|\Z)
    """,
    re.VERBOSE | re.DOTALL,
)


def masked(text: str) -> str:
    text = SECRET_SHAPES.sub(MASK, text)
    kept, position = [], 0
    for found in NAMED_VALUE.finditer(text):
        is_assignment = found["name"].startswith("--") or not found["lead"].removeprefix(found["name"]).isspace()
        if found.start() >= position and is_assignment and SECRET_NAME.search(found["name"]):
            kept += [text[position : found.start("value")], MASK]
            position = found.end("value")
    return "".join(kept) + text[position:]


def masked_facts(facts: dict[str, str]) -> dict[str, str]:
    return {name: MASK if SECRET_NAME.search(name) else masked(value) for name, value in facts.items()}
