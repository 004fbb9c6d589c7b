import re

from benchmarks.strategies.__main__ import main


def test_every_part_of_the_benchmark_runs(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["benchmark", "--games", "1"])
    main()
    report = capsys.readouterr().out
    for row in ("house, house, house", "moody", "historian", "deeper reply", "learner", "newcomer"):
        assert re.search(rf"^  {row} +\d+\.\d%", report, re.MULTILINE)
    assert "master, 4 seats: median" in report
