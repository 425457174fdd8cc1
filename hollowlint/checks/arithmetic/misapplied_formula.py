from collections import Counter
from collections.abc import Iterator, Sequence

from hollowlint.checks.arithmetic.evaluation import Evaluation, evaluate, is_fixed
from hollowlint.checks.arithmetic.readings import Step, can_give, optional
from hollowlint.checks.arithmetic.scenes import Moment, figures_in, moments
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.formulas import Formulas
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.examples import Figure, Part, Profile, Twist, Working
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.formulas import Recipe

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
    for moment in graph.view(moments):
        for figure in moment.now.figures:
            if figure.part in _STATED and (problem := _in_example(formulas, numbers, moment, figure)):
                yield problem
        yield from _by_recipe(formulas, recipes, moment)
    yield from _in_profiles(formulas, graph.facts(Profile))


def _evaluations(formulas: Formulas, figure: Figure, inputs: Sequence[Figure]) -> list[Evaluation]:
    """Empty unless the figure's main formula, and each that has a condition, can be worked out."""
    variants = formulas.giving(figure.unit) or ([] if figure.sourced else formulas.giving(figure.label))
    if not variants or not all(map(is_fixed, variants)):
        return []
    others = [other for other in inputs if other is not figure]
    results = [evaluate(formulas, variant, others) for variant in variants]
    unknown = [variant for variant, result in zip(variants, results, strict=True) if not result]
    if any(variant is variants[0] or variant.condition for variant in unknown):
        return []
    return list(filter(None, results))


def _in_example(formulas: Formulas, numbers: NamedNumbers, moment: Moment, figure: Figure) -> Problem | None:
    if not (formulas.giving(figure.unit) or formulas.giving(figure.label)):
        return None
    about = [moment.now, *_about_the_same(moment)]
    given = [other for other in figures_in(about) if other.part is not Part.TARGET]
    evaluations = _evaluations(formulas, figure, given + _from_tables(numbers, about[:2], figure))
    if not evaluations or not is_slip(evaluations[0].values[0], figure.value):
        return None
    recent = [moment.now, *moment.paragraph]
    adjustments = [
        optional(other.value)
        for other in figures_in(recent)
        if other is not figure and (other.part in _ADJUSTING or (other.signed and not other.label))
    ]
    wanted = stems(key_of(evaluations[0].formula.name))
    for count in figures_in(recent):  # "each Tier costs 1 Vigour"
        rates = [rate for key in (count.unit, count.label) for rate in numbers.rates(key) if rate.unit & wanted]
        adjustments += [optional(*(count.value * rate.amount for rate in rates))] if count is not figure else []
    for mention in (mention for working in recent for mention in working.mentions):
        if stems(mention.key) != wanted and not any(
            formulas.same(mention.key, key) for key in evaluations[0].formula.inputs
        ):
            effects = [
                effect.value.low for effect in numbers.effects(mention.key) if wanted & (effect.unit | effect.near)
            ]
            cells = [
                cell.value
                for row in numbers.profiles(mention.key)
                for cell in row.figures
                if wanted <= stems(cell.label)
            ]
            adjustments.append(optional(*effects, *cells))
    results = Step(tuple(value for evaluation in evaluations for value in evaluation.values))
    if can_give([results, *adjustments], moment.now.twists - {Twist.CRITICAL}, figure.value):
        return None
    if figure.value > evaluations[0].values[0] and evaluations[0].formula.is_base:
        return None
    changed = any(
        (other.label or other.unit) == (figure.label or figure.unit) for other in figures_in(moment.paragraph)
    )
    if (changed or figure.part is Part.START) and not _evaluations(formulas, figure, moment.now.figures):
        return None  # a value that has moved in play
    return _problem(evaluations[0], figure)


def _by_recipe(formulas: Formulas, recipes: Sequence[Recipe], moment: Moment) -> Iterator[Problem]:
    """A sentence that gives every input of a nameless formula, and then one more number."""
    *given, result = moment.now.figures
    if len(given) < 2 or result.part not in _FOLLOWING or not moment.now.twists <= {Twist.PERSONAL}:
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


def _in_profiles(formulas: Formulas, profiles: Sequence[Profile]) -> Iterator[Problem]:
    """Monsters often ignore the formulas for characters, so each file shows for itself which ones it keeps."""
    kept: Counter[object] = Counter()
    broken = []
    for profile in profiles:
        for figure in profile.figures:
            if formulas.giving(figure.label) and (evaluations := _evaluations(formulas, figure, profile.figures)):
                holds = any(figure.value in evaluation.values for evaluation in evaluations)
                if not holds and evaluations[0].formula.is_base and figure.value > evaluations[0].values[0]:
                    continue
                kept[profile.span.path, evaluations[0].formula] += 1 if holds else -1
                kept[profile.span] += 1 if holds else -1
                if not holds:
                    broken.append((profile, figure, evaluations[0]))
    failures = Counter((profile.span.path, evaluation.formula) for profile, _, evaluation in broken)
    for profile, figure, evaluation in broken:
        place = profile.span.path, evaluation.formula
        holding = kept[place] + failures[place]
        usual = holding >= 2 * failures[place] - 1 or (failures[place] == 1 and kept[profile.span] >= 0)
        if usual and is_slip(evaluation.values[0], figure.value):
            yield _problem(evaluation, figure)


def _problem(evaluation: Evaluation, figure: Figure) -> Problem:
    formula = evaluation.formula
    message = f"{formula.name} is {evaluation.working} = {shown(evaluation.values[0])}, not {shown(figure.value)}."
    return Problem(figure.span, message, (Related(formula.span, f"{formula.name} is {formula.text}"),))
