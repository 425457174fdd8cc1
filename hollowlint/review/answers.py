"""Reads a reader's answers out of whatever a chat tool put around them. They are untrusted text."""

import json
import re
from typing import NamedTuple

from hollowlint.model.findings import Kind
from hollowlint.output.terminal import shortened
from hollowlint.review.quotations import Quotation

KINDS: tuple[Kind, ...] = tuple(kind for kind in Kind if kind not in (Kind.DEVIATION_TABLE, Kind.HOUSEKEEPING))
LONGEST_ANSWER = 1_000_000  # characters; no reader writes a tenth of that
_LONGEST_MESSAGE = 400
_LONGEST_QUOTE = 2000
_MOST_FALSE_STARTS = 200
_OBJECT = re.compile(r'\{\s*"')
_ESCAPE = re.compile(r'(\\["\\/bfnrtu])|\\')  # JSON's own, or one of Markdown's that was copied with the text
_OWN_KEY = re.compile(r"""["“”'](?:packet|findings|wrong|against)["“”']\s*:""")


class AnswerError(Exception):
    """Why an answer, or one finding in it, cannot be used."""


class Allegation(NamedTuple):
    """A reader's finding."""

    kind: Kind
    message: str
    wrong: Quotation
    against: Quotation


class Answer(NamedTuple):
    packet: str  # empty if it names none
    allegations: list[Allegation]
    malformed: list[str]  # what is wrong with each of its other findings


def answers_in(text: str) -> tuple[list[Answer], str]:
    """Those that are whole, and what is wrong with the rest of the text, if anything is."""
    if len(text) > LONGEST_ANSWER:
        return [], f"it is over the limit of {LONGEST_ANSWER:,} characters"
    if text.lstrip().startswith("<think>"):  # a model's drafts, which some servers pass on
        text = text.partition("</think>")[2]
    text = _ESCAPE.sub(lambda escape: escape[1] or "", text)
    decoder, answers, around = json.JSONDecoder(strict=False), [], []
    at = taken = false_starts = 0
    reason = ""
    while (start := _OBJECT.search(text, at)) and false_starts < _MOST_FALSE_STARTS:
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            at, false_starts = start.end(), false_starts + 1
            reason = reason or (f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "")
            continue
        match value:
            case {"findings": [{"kind": "KIND"}]}:  # the instructions' own pattern
                pass
            case {"findings": list(findings)}:
                answers.append(_answer(value.get("packet"), findings))
            case _:
                continue
        around.append(text[taken : start.start()])
        taken = at
    if (key := _OWN_KEY.search("".join([*around, text[taken:]]))) and (false_starts or not answers):
        if key[0][0] != '"':
            return answers, 'its JSON has curly or single quotation marks in place of "'
        return answers, f"its JSON is cut off or malformed{reason}" if reason else 'it has no list of "findings"'
    if not answers:
        return [], f'it holds no JSON answer: "{shortened(text, 80)}"' if text.strip() else "it is empty"
    return answers, ""


def _answer(packet: object, findings: list[object]) -> Answer:
    answer = Answer("" if packet is None else shortened(str(packet), 40).lower(), [], [])
    for number, finding in enumerate(findings, 1):
        try:
            answer.allegations.append(_allegation(finding))
        except AnswerError as error:
            answer.malformed.append(f"finding {number} {error}")
    return answer


def _allegation(finding: object) -> Allegation:
    match finding:
        case {"kind": str(kind), "message": str(message), "wrong": wrong, "against": against} if message.strip():
            sides = _quotation(wrong, "wrong"), _quotation(against, "against")
            if (name := re.sub(r"[\s_]", "-", kind.strip().lower())) not in KINDS:
                raise AnswerError(f'("{shortened(sides[0].quote)}") has the unknown kind "{shortened(kind, 40)}"')
            return Allegation(Kind(name), shortened(message, _LONGEST_MESSAGE), *sides)
    raise AnswerError('needs "kind", "message", "wrong" and "against"')


def _quotation(side: object, name: str) -> Quotation:
    if not isinstance(side, dict) or not isinstance(quote := side.get("quote"), str) or not quote.strip():
        raise AnswerError(f'has no "quote" under "{name}"')
    if len(quote) > _LONGEST_QUOTE:
        raise AnswerError(f'quotes over {_LONGEST_QUOTE:,} characters under "{name}"')
    return Quotation(str(side.get("path", "")), quote)
