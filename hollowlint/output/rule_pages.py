"""The rules' manual pages, for the terminal."""

import re
from collections.abc import Collection

from click import style

from hollowlint.model.findings import Kind
from hollowlint.output.findings_text import COLOURS
from hollowlint.output.report import RulePage

_EXAMPLE_LABEL = re.compile(r"\n+(Earlier|Wrong|Right|Given \S+):$", re.MULTILINE)
_LABEL_COLOURS = {"Wrong": "red", "Right": "green"}


def rule_index(rules: Collection[RulePage]) -> str:
    longest = max(len(rule.name) for rule in rules)
    lines = []
    for kind in Kind:
        if members := [rule for rule in rules if rule.kind is kind]:
            lines.append(style(kind, bold=True))
        for rule in members:
            level = style(f"{rule.severity:<7}", fg=COLOURS[rule.severity])
            lines.append(f"  {rule.name:<{longest}}  {level}  {rule.summary}")
    return "\n".join([*lines, "", "`hollowlint explain RULE` prints one rule's page."])


def rule_page(rule: RulePage) -> str:
    page = _EXAMPLE_LABEL.sub(lambda m: "\n\n" + style(f"{m[1]}:", bold=True, fg=_LABEL_COLOURS.get(m[1])), rule.page)
    level = style(rule.severity, fg=COLOURS[rule.severity])
    return f"{style(rule.name, bold=True)} ({level}, of the kind {rule.kind})\n\n{page}"
