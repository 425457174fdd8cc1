"""Half-made changes that the rest of the book shows up."""

from books import findings_in, rules_in

CHANDLER = """
    # Chandler

    | Goods | Price |
    |---|---|
    | Harpoon ({} damage) | 12 |
    | Gaff (d6 damage) | 4 |
    | Lamp Oil ({} fills) | 2 |
    """


def crew(*harpoons, gaff="d6"):
    names = ["Bosun", "Cook", "Diver", "Lookout", "Pilot"]
    return "# Crew\n\n" + "".join(
        f"## {name}\n\nStarting gear:\n\n- Harpoon ({die}, heavy)\n- Gaff ({gaff})\n- Lamp Oil (4 fills)\n\n"
        for name, die in zip(names, harpoons, strict=False)
    )


def test_gear_lists_outvote_a_changed_row():
    found = findings_in(CHANDLER.format("d10", 4), crew("d8", "d8", "d8"))
    assert [each.message for each in found] == ["This says d8, but the table row for Harpoon says d10 damage."] * 3
    assert rules_in(CHANDLER.format("d8", 4), crew("d8", "d8", "d8")) == []


def test_gear_that_varies_cites_no_row():
    assert rules_in(CHANDLER.format("d10", 4), crew("d8", "d12", "d8")) == []
    assert rules_in(CHANDLER.format("d10", 4), crew("d8", "d8", gaff="d4")) == []


def test_many_citations_need_no_other_row():
    assert rules_in(CHANDLER.format("d8", 6), crew(*["d8"] * 5)) == ["value-conflict"] * 5


def kit(text):
    return f"""
        # Kit

        ## Oilskin Coat

        Common, Worn; Ward 1

        **Price:** 4 shillings

        **Maker:** the guild

        {text}

        ## Brass Helm

        Rare, Worn; Ward 3

        **Price:** 4 shillings

        **Maker:** the guild

        It rings when struck.

        ## Cork Vest

        Common, Worn; Ward 2

        **Price:** 4 shillings

        **Maker:** the guild

        It floats.
        """


def test_an_entry_against_its_own_stat_line():
    witness = "# Storms\n\nA sailor who is swept away keeps the Ward 1 of an Oilskin."
    assert rules_in(kit("The coat acts as Ward 2."), witness) == ["value-conflict"]
    assert rules_in(kit("The coat acts as Ward 1."), witness) == []
    assert rules_in(kit("The coat acts as Ward 2.")) == []


def skills(score, benefit="Sure Footing"):
    return (
        """
        # Skills

        ## Rigging (General)

        If your Rigging rating is 6 or more, you gain Sure Footing.

        ## Cookery (General)

        You feed the crew.

        ## Piloting (General)

        You steer by the stars.
        """,
        f"# Decks\n\nYou gain {benefit} if your Rigging rating is {score} or more.",
    )


def test_the_score_that_unlocks_a_benefit():
    assert rules_in(*skills(8)) == ["value-conflict"]
    assert rules_in(*skills(6)) == []
    assert rules_in(*skills(8, "Cat Fall")) == []


def test_an_example_that_copies_out_an_entry():
    pasts = """
        # Pasts

        - **Raised on a barge:** +1d6 to Grit or Wits.
        - **Pressed into service:** +1d6 to Grit or Nerve.
        - **Ran from the law:** +1d6 to Wits or Nerve.

        ## Example

        **Raised on a barge:** +{} to Grit or Wits.
        """
    assert rules_in(pasts.format("2d6")) == ["value-conflict"]
    assert rules_in(pasts.format("1d6")) == []
