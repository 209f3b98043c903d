from pathlib import Path

SHEET = "Date,Home,Visitor,Home Score,Visitor Score\n01/02/2026,Yale,Cornell College,99,50\n"


def test_each_refusal_names_the_option_that_answers_it(hoopcast):
    Path("results.csv").write_text(SHEET, encoding="utf-8")
    command = ["import", "--league", "ncaam", "results.csv"]
    for option in ("--day-first", "--accept-outsiders"):
        refused = hoopcast(*command)
        assert refused.exit_code == 2
        assert option in refused.stderr
        command.append(option)
    done = hoopcast(*command)
    assert (done.exit_code, done.stdout) == (0, "")
    assert "ncaam games: 1 added" in done.stderr
    assert "ncaam games: 1 unchanged" in hoopcast(*command).stderr


def test_a_missing_file_is_the_users_mistake(hoopcast):
    result = hoopcast("import", "--league", "wnba", "nowhere.csv")
    assert result.exit_code == 2
    assert "nowhere.csv" in result.stderr
