import pytest
from arithmetic.slips import assert_caught, assert_silent
from books import graph_of

from hollowlint.model.facts import Gap


def table(header, *rows):
    lines = [header, ",".join("---" for _ in header.split(",")), *rows]
    return "\n".join(f"| {line.replace(',', ' | ')} |" for line in lines)


@pytest.mark.parametrize(
    "case",
    [
        table("Item,Cost", "Rope,5 gp", "Lamp,12 gp", "Map,—", "**Total**,{17|19} gp"),
        table("Rank,Cost,Total cost", "1,5,5", "2,10,15", "3,15,{30|35}", "4,20,50"),
        table("Item,Count,Price,Total", "Rope,2,5,10", "Lamp,3,4,{12|14}", "Map,1,9,9"),
        table("Weapon,Damage,Average", "Knife,1d4,2.5", "Sword,1d8,4.5", "Maul,2d6,{7|8}"),
        table("Store,Casks", "Oil,8", "Ale,6", "Tar,4") + "\n\nThat is {18|20} casks in all.",
        "A mule walks 15 miles a day.\n\n" + table("Road,Miles,Days", "A,30,2", "B,45,3", "C,60,4", "D,90,{6|5}"),
        table("2d6,Chance", "2–6,42%", "7–9,42%", "10+,{17|25}%"),
        table("Rank,Deeds", "1,0", "2,3", "3,6", "4,{9|10}", "5,12", "6,15"),
        table("Coin,In bits,In marks,In crowns", "Bit,1,1/4,1/20", "Mark,4,1,{1/5|1/6}", "Crown,20,5,1"),
        table("Load,Kg,Lb", "A,10,22", "B,20,44", "C,50,{110|100}", "D,70,155", "E,100,220", "F,300,660", "G,500,1100"),
        table("Tier,Member,Outsider", "1,15,20", "2,25,30", "3,40,{45|50}", "4,60,65", "5,90,95"),
    ],
)
def test_a_derived_cell_that_does_not_follow_is_caught(case):
    assert_caught(case, "wrong-table-sum")


@pytest.mark.parametrize(
    "text",
    [
        table("Item,Count,Price", "Rope,2,5", "Lamp,3,4", "Total,5,22"),
        table("Item,Cost", "Rope,5 sp", "Lamp,1 gp", "Total,15 sp"),
        table("Item,Cost", "Rope,5", "Lamp,varies", "Map,2", "Total,9"),
        table("Level,Points", "1,10", "2,20", "3,30", "4,40", "5,60"),
        table("Rank,Deeds", "1,0", "2,3", "3,6", "4,10", "5,13", "6,16"),
        table("Gun,Range", "A,10", "B,20", "C,35", "D,40", "E,50", "F,60"),
        table(
            "Foe,Cost", "3 ranks up,2", "1 rank up,1", "4 ranks up,5", "5 ranks up,6", "6 ranks up,7", "7 ranks up,8"
        ),
        table("Boat,Hold,Price", "Skiff,2,50", "Yawl,4,100", "Hoy,8,150", "Brig,12,300", "Ark,20,500"),
    ],
)
def test_a_look_alike_is_silent(text):
    assert_silent(text)


def test_a_table_too_long_to_check_is_said_to_be():
    (gap,) = graph_of(table("Rank,Cost", *(f"{rank},5" for rank in range(300)))).facts(Gap)
    assert "over 200 rows" in gap.reason
