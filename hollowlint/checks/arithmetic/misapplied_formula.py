from collections.abc import Iterator, Sequence

from hollowlint.checks.arithmetic.evaluation import evaluate, evaluations_of
from hollowlint.checks.arithmetic.readings import Step, can_give, optional
from hollowlint.checks.arithmetic.scenes import Moment, figures_in, moments
from hollowlint.checks.arithmetic.stat_blocks import stat_block_problems
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.formulas import Formulas
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.examples import Figure, Mention, Part, Profile, Twist, Working
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.formulas import Formula, Recipe

_STATED = (Part.PLAIN, Part.HOLDING, Part.WITH, Part.YIELD, Part.TOTAL, Part.OUTCOME, Part.START)
_FOLLOWING = (Part.YIELD, Part.TOTAL, Part.OUTCOME, Part.CHANGE, Part.HARM)
_ADJUSTING = (Part.ADD, Part.SUBTRACT, Part.CHANGE, Part.HARM)
_MOST_RECIPES = 100


@rule(Kind.ARITHMETIC, Severity.WARNING)
def misapplied_formula(graph: RuleGraph) -> Iterator[Problem]:
    """An example or a stat block gives a value that the book's formula does not.

    Examples and stat blocks are seldom worked again when a formula changes. This is reported only when every input
    is known. Stat blocks are held to a formula only where the book's other stat blocks follow it.

    Wrong:
        Your Guard is 10 + Agility.

        With Agility 3, Mara has a Guard of 14.
    Right:
        Your Guard is 10 + Agility.

        With Agility 3, Mara has a Guard of 13.
    """
    formulas, numbers = graph.view(Formulas), graph.view(NamedNumbers)
    recipes = list({recipe.formula.expression: recipe for recipe in graph.facts(Recipe)}.values())[:_MOST_RECIPES]
    problems = list(stat_block_problems(formulas, graph.facts(Profile)))
    for moment in graph.view(moments):
        stated = (figure for figure in moment.now.figures if figure.part in _STATED)
        problems += filter(None, (_in_example(formulas, numbers, moment, figure) for figure in stated))
        problems += _by_recipe(formulas, recipes, moment)
    yield from {problem.span: problem for problem in problems}.values()  # an example may read as a stat block too


def _in_example(formulas: Formulas, numbers: NamedNumbers, moment: Moment, figure: Figure) -> Problem | None:
    if not (formulas.giving(figure.unit) or formulas.giving(figure.label)):
        return None
    about = [moment.now, *_about_the_same(moment)]
    given = [other for other in figures_in(about) if other.part is not Part.TARGET]
    evaluations = evaluations_of(formulas, figure, given + _from_tables(numbers, about[:2], figure))
    if not evaluations or evaluations[0].allows(figure.value) or not is_slip(evaluations[0].values[0], figure.value):
        return None
    results = Step(tuple(value for evaluation in evaluations for value in evaluation.values))
    steps = [results, *_adjustments(formulas, numbers, moment, figure, evaluations[0].formula)]
    if can_give(steps, moment.now.twists - {Twist.CRITICAL}, figure.value) or _has_circumstances(
        numbers, moment, figure
    ):
        return None
    name = figure.label or figure.unit
    is_in_play = figure.part is Part.START or any(
        name in (each.label, each.unit) for each in figures_in(moment.paragraph)
    )
    if is_in_play and not evaluations_of(formulas, figure, moment.now.figures):
        return None
    return evaluations[0].problem(figure)


def _adjustments(
    formulas: Formulas, numbers: NamedNumbers, moment: Moment, figure: Figure, formula: Formula
) -> Iterator[Step]:
    """Whatever the paragraph counts or names that could raise or lower the value."""
    recent, wanted = [moment.now, *moment.paragraph], stems(key_of(formula.name))
    for other in (other for other in figures_in(recent) if other is not figure):
        if other.part in _ADJUSTING or (other.signed and not other.label):
            yield optional(other.value)
        rates = [rate for key in (other.unit, other.label) for rate in numbers.rates(key) if rate.unit & wanted]
        yield optional(*(other.value * rate.amount for rate in rates))
    for key in (mention.key for working in recent for mention in working.mentions):
        if stems(key) != wanted and not any(formulas.same(key, name) for name in formula.inputs):
            effects = [each.value.low for each in numbers.effects(key) if wanted & (each.unit | each.near)]
            cells = [cell.value for row in numbers.profiles(key) for cell in row.figures if wanted <= stems(cell.label)]
            yield optional(*effects, *cells)


def _has_circumstances(numbers: NamedNumbers, moment: Moment, figure: Figure) -> bool:
    """A thing named just before a value may own it or change it: "a guard with", "behind cover", "after the fight"."""
    if figure.part in (Part.YIELD, Part.TOTAL):
        return False
    for item in reversed(moment.now.items[: moment.now.items.index(figure)]):
        if not isinstance(item, Mention):
            break
        if item.is_thing and not item.marked and not numbers.profiles(item.key):
            return True
    return False


def _by_recipe(formulas: Formulas, recipes: Sequence[Recipe], moment: Moment) -> Iterator[Problem]:
    """A sentence that gives every input of a nameless formula, and then one more number."""
    *given, result = moment.now.figures
    if len(given) < 2 or result.part not in _FOLLOWING or not moment.now.twists <= {Twist.PERSONAL, Twist.EACH}:
        return
    if any(not figure.label for figure in given) or any(mention.part in _ADJUSTING for mention in moment.now.mentions):
        return
    evaluations = [each for recipe in recipes if (each := evaluate(formulas, recipe.formula, given))]
    using_all = [each for each in evaluations if len(each.formula.inputs) == len(given)]
    values = {value for each in evaluations for value in each.values}
    if using_all and result.value not in values and is_slip(using_all[0].values[0], result.value) and min(values) > 0:
        formula = using_all[0].formula
        message = f"{using_all[0].working} comes to {shown(using_all[0].values[0])}, not {shown(result.value)}."
        yield Problem(result.span, message, (Related(formula.span, "the rule"),))


def _about_the_same(moment: Moment) -> list[Working]:
    """The earlier sentences whose numbers belong to whoever this one is about."""
    people = {mention.key for mention in moment.now.mentions if mention.text.istitle()}
    paragraphs = {
        working.paragraph for working in moment.earlier if any(mention.key in people for mention in working.mentions)
    }
    follows_on = Twist.PERSONAL in moment.now.twists or not moment.now.mentions
    return [
        working
        for working in moment.earlier
        if (follows_on and working.scene == moment.now.scene) or working.paragraph in paragraphs
    ]


def _from_tables(numbers: NamedNumbers, workings: list[Working], result: Figure) -> list[Figure]:
    """The cells of rows that an example names. "Wears leather" gives the armour from a table headed Armour."""
    cells: list[Figure] = []
    for row in (row for working in workings for mention in working.mentions for row in numbers.profiles(mention.key)):
        cells += row.figures
        adds = [cell for cell in row.figures if cell.signed or cell.label in (result.label, result.unit)]
        if len(adds) == 1:
            cells.append(adds[0]._replace(label=row.kind))
    return cells
