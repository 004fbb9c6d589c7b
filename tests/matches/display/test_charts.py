import pytest
from django.utils import translation

from matches.display.charts import Axis, HeatMap, LineChart, Mark, Series


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([-2, 22], [-5, 0, 5, 10, 15, 20, 25]),
        ([1480.5, 1563], [1480, 1500, 1520, 1540, 1560, 1580]),
        ([7, 7], [7, 8]),
        ([], [0, 1]),
    ],
)
def test_an_axis_covers_its_values_with_round_ticks(values, ticks):
    assert Axis.covering("Score", values).ticks == ticks


def test_a_chart_draws_its_points_and_gives_them_as_text():
    series = [Series("<Ada>", [(0, -5), (1, 0), (2, 5)]), Series("Bo", [(2, 0)])]
    axes = Axis("Round", range(3)), Axis("Score", (-5, 0, 5))
    chart = LineChart("Scores", "Ada climbs.", *axes, series, Mark(1, 0, "Here"))
    for part in ('points="0,100 50,50 100,0"', 'aria-label="Ada climbs."', 'cx="50.0%" cy="50.0%"'):
        assert part in str(chart)
    assert "<Ada>" not in str(chart)
    assert chart.rows() == [("0", ["−5", ""]), ("1", ["0", ""]), ("2", ["5", "0"])]


def test_a_long_series_has_a_marker_only_at_its_end():
    axis = Axis.covering("Match", [0, 300])
    chart = LineChart("Rating", "", axis, axis, [Series("Ada", [(n, n) for n in range(301)])])
    assert chart.lines()[0].marked == [(100, 0)]


def test_a_decimal_comma_is_for_the_reader_and_never_for_a_place_in_the_drawing():
    axis = Axis("Round", range(4))
    chart = LineChart("Scores", "", axis, axis, [Series("Ada", [(1, 1)])], Mark(1, 1, "Here"))
    with translation.override("fr"):
        assert 'cx="33.33%" cy="66.67%"' in str(chart)
        [(_, cells)] = HeatMap("", {1: [0, 0.01, 0.5, 0.96, 2.4]}).rows()
        assert [cell.label for cell in cells] == ["", "", "0,5", "1", "2"]
