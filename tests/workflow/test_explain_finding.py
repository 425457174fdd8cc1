import json


def explained(run):
    [finding] = json.loads(run("check", "--format", "json").stdout)["findings"]
    return run("check", "--explain", finding["id"]).stdout


def test_a_stale_term_is_traced_to_its_rename(write, run):
    write({"deviations.md": "Vigour is renamed Stamina.\n", "01.md": "# Climbing\n\nMake a Vigour check to climb.\n"})
    here, declared = explained(run).split("Vigour becomes Stamina here")
    assert "Make a Vigour check to climb." in here
    assert "section  Climbing" in here
    assert "symbol   Stamina" in here
    assert "Vigour is renamed Stamina." in declared


def test_an_unknown_id_is_refused(write, run):
    write({"01.md": "# Climbing\n\nRoll to climb.\n"})
    result = run("check", "--explain", "00000000")
    assert result.exit_code == 2
    assert "00000000" in result.stderr
