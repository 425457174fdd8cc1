"""The Lark grammars, installed as `hollowlint.grammars`."""
