import pytest
from books import findings_in, graph_of, rules_in

from hollowlint.model.claims import Claim, Restriction


def severities(rule, passage):
    found = findings_in(f"# Chapter 1: Rules\n\n{rule}\n", f"# Chapter 2: Play\n\n{passage}\n", notes=True)
    clashes = [finding for finding in found if finding.rule == "opposite-claim"]
    assert all(finding.span.path == "02.md" for finding in clashes)
    return [finding.severity for finding in clashes]


def test_the_deviation_table_binds_more_loosely_worded_passages():
    rule, passage = "Only one ally can help with a roll.", "The whole crew can help with the roll."
    (finding,) = findings_in(passage, table=f"| Rule | What changes |\n|---|---|\n| Help | {rule} |")
    assert (finding.rule, finding.related[0].span.path) == ("opposite-claim", "deviations.md")
    assert severities(rule, passage) == ["note"]


def test_a_claim_has_its_parts():
    (claim,) = graph_of("A ghoul can never cross water or salt at night.").facts(Claim)
    assert (claim.subjects, claim.predicate, claim.objects) == ((("ghoul",),), "cross", (("water",), ("salt",)))
    assert (claim.restriction, claim.conditions) == (Restriction.NONE, ((("night",),),))


@pytest.mark.parametrize(
    ("rule", "passage"),
    [
        ("A ghoul cannot cross running water.", "The ghouls cross the running water at the ford."),
        ("No ghoul can climb.", "Ghouls can climb the mill wall."),
        ("**Ghouls** are slow. They never climb.", "The ghouls will climb the mill wall."),
        ("Scars can never be healed.", "A week in bed heals one of your Scars."),
        ("You cannot reroll a fumble.", "For a coin you may reroll any fumble."),
        ("Only Wardens can read runes.", "Any sailor can read the runes on the door."),
        ("A curse can be lifted only at a shrine.", "You can lift a curse anywhere."),
        ("You can spend only one Favour on a roll.", "Spend several Favours on the roll."),
        ("Guild skills are open only to members.", "Any sailor can buy a guild skill."),
        ("Wights can cross water; ghouls cannot.", "The ghouls cross the water at the ford."),
        ("The witch is the only class that can read runes.", "Anyone may read the runes."),
        ("Every rite requires a candle.", "A rite can be sung without a candle."),
        ("**Favour** is personal. You can never lend it.", "A sailor can lend Favour to a friend."),
        ("- **Otter.** Cold water never slows you.", "An otter slows in the weir like anyone else."),
        ("A natural 2 always fails, and you can never reroll it.", "You may reroll a natural 2."),
        ("Runes are rare. Only witches can read them.", "A priest can read runes as well."),
        ("A fumble always fails.", "With enough help a fumble can still succeed."),
        ("Ghouls are immune to poison.", "Poison harms ghouls as it does the living."),
        ("Scars are permanent.", "A Scar can be removed by a surgeon."),
        ("Scars are ugly and never heal.", "Scars heal after a month."),
        ("Nothing can restore lost Breath.", "A holiday restores lost Breath."),
        ("Neither ghouls nor wights can swim.", "Wights can swim."),
        ("You may only rest in a haven.", "You can rest anywhere."),
        ("The Keeper never rolls dice.", "For a wolf, the Keeper rolls 2d6."),
        ("A fumble can never be rolled again.", "A fumble snaps the oar, though you may roll it again."),
        ("Old Blood does not make you immune to fear.", "Old Blood makes the crew immune to fear."),
        ("- **Braced.** You cannot attack.", "A Braced sailor may attack from behind the rail."),
        ("Only one ally can help with a roll.", "The whole crew can help with the roll."),
    ],
)
def test_the_opposite_of_a_claim_is_found(rule, passage):
    assert len(severities(rule, passage)) == 1


@pytest.mark.parametrize(
    ("rule", "passage"),
    [
        ("The Keeper never rolls dice.", "When a wolf bites, the Keeper rolls two dice for it."),
        ("Witches can never wear armour.", "A witch may wear leather armour under her cloak."),
        ("A sailor at 0 Breath is Winded and can never row.", "A Winded sailor can still row on her turn."),
        ("You can never retry a failed save.", "A sailor may roll the failed save again."),
        ("Minions never have Luck.", "A cornered minion can spend Luck to escape."),
        ("Renown is never spent.", "You may spend Renown to join a club."),
        ("You can never Push a fumble.", "You may Push a fumble."),
        ("Only a Medic can treat a Scar.", "Anyone with a kit can treat a Scar."),
        ("A fumble can never be rerolled.", "Spend a coin to reroll a fumble."),
    ],
)
def test_the_same_doer_act_and_object_give_a_warning(rule, passage):
    assert severities(rule, passage) == ["warning"]


@pytest.mark.parametrize(
    ("rule", "passage"),
    [
        ("The Keeper never rolls dice.", "The Keeper asks a player to roll the dice for the weather."),
        ("The Keeper never rolls.", "The Keeper names a skill, and the players roll."),
        ("The Keeper never rolls.", "The Keeper decides who rolls first."),
        ("A Winded sailor never acts.", "Friends of a Winded sailor must act quickly."),
        ("Witches never wear armour.", "A witch who wears armour loses her spells."),
        ("Witches never wear armour.", "Everyone but a witch may wear armour."),
        ("Witches never wear armour.", "A witch's bodyguard wears armour."),
        ("Scars can never be healed.", "Rest heals all Wounds and leaves a Scar."),
        ("Only Wardens can read runes.", "Anyone can see the runes, and anyone can read the map."),
        ("Luck is never spent on damage rolls.", "Spend Luck to reroll an attack, then roll damage."),
        ("You never reroll a fumble.", "With the lucky coin you may reroll a fumble."),
        ("You never reroll a fumble.", "A gambler can reroll a fumble once a night."),
        ("You can spend only one Favour on a roll.", "Over the night Ines spends three Favours."),
    ],
)
def test_words_that_only_meet_in_a_sentence_give_no_warning(rule, passage):
    assert "warning" not in severities(rule, passage)


@pytest.mark.parametrize(
    "rule",
    [
        "A gale lasts all day, and no sailor can row while it blows.",
        "## Gales\n\nThe sea rises. Sailors cannot row.",
        "The ice closes in. No sailor may row.",
        "The strait is narrow, and sailors never row in it.",
        "Fog is different: sailors can never row during such a watch.",
    ],
)
def test_a_rule_for_the_occasion_at_hand_gives_no_warning(rule):
    assert "warning" not in severities(rule, "A sailor may row for two watches.")


@pytest.mark.parametrize(
    ("rule", "passage"),
    [
        ("A ghoul cannot cross running water.", "Remember that no ghoul can cross running water."),
        ("A ghoul cannot cross running water.", "If a ghoul tries to cross running water, it halts."),
        ("A ghoul cannot cross running water.", "Unlike other ghouls, the miller can cross running water."),
        ("A ghoul cannot cross running water.", "In the first draft, ghouls crossed running water."),
        ("A ghoul cannot cross running water unless carried.", "The ghouls cross the running water at the ford."),
        ("Every rite requires a candle.", "No rite can be sung without a candle."),
        ("- **Otter.** Cold water never slows you.", "Cold water slows a swimmer."),
        ("Only witches can power charms.", "Sleep refills all your Breath, the stuff that powers charms."),
        ("Ghouls are immune to poison.", "Ghouls shrug off poison, but they can be harmed by fire."),
        ("A sailor with no Breath is spent, and cannot row.", "Any sailor may row."),
        ("A fumble can never be rolled again.", "You may well roll a fumble."),
        ("The Keeper never rolls dice.", "The Keeper may have you roll a d12."),
        ("Only one ally may help. In a duel it is different. No ally may help.", "An ally may help."),
        ("Ghouls cannot be killed.", "Add one die if you know the ghoul."),
        ("Ghouls never attack.", "The villagers attack the ghouls at dawn."),
        ("Ghouls never attack.", "Ghouls can be attacked while they sleep."),
        ("You cannot reroll a fumble.", "**Second Chance.** You may reroll a fumble."),
        ("Only Wardens can read runes.", "Any Warden can read the runes on the door."),
        ("A curse can be lifted only at a shrine.", "You can lift a curse at any shrine."),
        ("You can spend only one Favour on a roll.", "You may spend a Favour on the roll."),
    ],
)
def test_a_restatement_or_an_exception_is_silent(rule, passage):
    assert severities(rule, passage) == []


def test_an_entry_that_claims_to_repeat_a_rule_does_not_override_it():
    passage = "**Second Chance.** As always, you may reroll a fumble."
    assert severities("You can never reroll a fumble.", passage) == ["warning"]


def test_an_instruction_is_for_the_person_whose_chapter_it_is():
    rule, advice = "# Chapter 1: Rules\n\nThe Keeper never rolls.", "\n\nRoll for the wolf behind your screen."
    assert [finding.rule for finding in findings_in(rule, "# Chapter 2: For the Keeper" + advice, notes=True)] == [
        "opposite-claim"
    ]
    assert rules_in(rule, "# Chapter 2: Running the Game" + advice) == ["opposite-claim"]
    assert rules_in(rule, "# Chapter 2: Running the Game\n\nRoll on this table yourself.") == []
    assert findings_in(rule, "# Chapter 2: For the Players" + advice, notes=True) == []


@pytest.mark.parametrize(
    ("rule", "passage"),
    [
        ("A witch cannot cast spells in armour.", "A witch can cast spells in mail."),
        ("At sea, a witch cannot cast spells.", "A witch can cast spells."),
    ],
)
def test_a_condition_left_open_is_doubtful(rule, passage):
    assert severities(rule, passage) == ["note"]
