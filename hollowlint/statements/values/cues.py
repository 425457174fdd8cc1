"""English words that tell what a value is to its owner."""

from hollowlint.language.words import stem, word_key, words
from hollowlint.model.values import Role


def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word_key(word)) for word in text.split())


_VERBS = {
    Role.PLAIN: "is are be equal means counts",
    Role.SPAN: "lasts burns",
    Role.HOLDING: "has have having carry hold keep get receive contain",
    Role.COST: "cost spend pay price charge buy require need expend consume worth fee",
    Role.GAIN: "gain add grant give earn award restore heal recover regain raise increase clear refresh improve",
    Role.LOSS: "lose suffer take mark subtract reduce lower drop remove deduct erase",
    Role.DAMAGE: "deal inflict",
    Role.ROLL: "roll throw",
    Role.START: "start begin",
    Role.THRESHOLD: "reach succeed",
}
VERB_ROLES = {verb: role for role, verbs in _VERBS.items() for verb in _stems(verbs)}
PLAIN_VERBS = frozenset(VERB_ROLES) - _stems("succeed")  # too common to say what a rule is about
CEILINGS = _stems("maximum max cap limit ceiling top highest largest")
FLOORS = _stems("minimum min floor lowest")
DEFAULTS = words("default starting initial new fresh beginning")
STARTING = _stems("starting initial")
SCALES = words("run range scale rated from")
SEVERAL = words("pair couple brace twin")
NOT_PRICES = _stems("round turn scene session night month year damage")  # "for 3 rounds" is no price
PAST = words("once was were had previously formerly originally old")
PRESENT = words("now new is are")
SYNONYMS = {"assist": "help", "aid": "help"}
AT_FIRST = words("start starts starting begin begins beginning creation")
COMPARATIVES = words("more extra less fewer higher lower above below over further")
FRACTIONS = words("half third quarter fifth tenth twentieth")
NEVER_UNITS = words("deal give add cost mean make succeed take lose gain")
COUNTERS = words("die point token box damage skill slot")  # may follow a term in a unit: "Boon dice"
RANKS = words("tier level rank circle stage step grade degree")
# Roles that pass to the next value in "costs 2 Nerve and 1 Grit".
CARRIED_ROLES = frozenset({Role.MAXIMUM, Role.HOLDING, Role.COST, Role.GAIN, Role.LOSS, Role.DAMAGE, Role.START})
TOTALS = words("total totals altogether together combined sum leaving leaves left making remaining")

# "Strain", "Strain points" and "points of Strain" are one unit.
MEASURES = _stems(
    "point box token rating score value die piece number level step rank track pool modifier bonus penalty"
)
ADJUSTMENTS = _stems("modifier bonus penalty rating score value number")
REPEATS = words("usual usually normal normally always remember standard ordinary")
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}

EXAMPLES = _stems("example")
VAGUE_COLUMNS = _stems("effect note amount benefit detail special")

# Numbers that name a place in a book.
PLACES = words("chapter ch page p pp section appendix table figure part see edition version")
# Too vague to tell one rule from another.
VAGUE = _stems(
    "character player divide use make go come put let way thing time rule game other same own single full want remember"
    " usual normal standard ordinary extra additional further flat simply"
)
