"""No table, however garbled, stops the run, and every fact points into it."""

from books import findings_in, graph_of
from hypothesis import given, settings
from hypothesis import strategies as st

PIECES = [
    *"Vigour Stamina luck the a an and or no not is are was now renamed removed cut called replaces formerly".split(),
    *"as to of for we it this draft Forcing points 2 +1 d6 's Ch. see deviation longer".split(),
    *', . ; : ( ) " ** / → — | ~~ [CUT] Was: Now: Removes:'.split(),
    *("\n\n", "\n- ", "\n## ", "Defined in:", "\n\n| Old | New | Type |\n|-|-|-|\n|"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(table=TEXTS, chapter=TEXTS)
def test_any_table_is_read(table, chapter):
    chapter = f"# Stamina\n\n{chapter}"
    findings_in(chapter, table=table)
    spans = [fact.span for fact in graph_of(chapter, table=table).all_facts() if fact.span.path == "deviations.md"]
    assert all(0 <= span.start <= span.end <= len(table) for span in spans)
