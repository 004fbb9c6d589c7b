from lobby.models import Rating
from lobby.models.rating import FIRST_MU, points
from matches.display.charts import Axis, LineChart, Series

MOST_STEPS = 100


def rating_chart(rating: Rating) -> LineChart:
    """A whole career. A long one is sampled evenly, so that it costs no more than a short one."""
    numbers = {round(rating.matches * step / MOST_STEPS) for step in range(MOST_STEPS + 1)}
    changes = rating.changes.filter(number__in=numbers).order_by("number")
    skills = [(0, FIRST_MU), *changes.values_list("number", "mu")]
    line = [(number, points(mu)) for number, mu in skills]
    return LineChart(
        title="Rating",
        summary=f"From {points(FIRST_MU)} to {rating.points} by rated match {rating.matches:,}.",
        x=Axis.covering("Rated matches", [0, rating.matches]),
        y=Axis.covering("Rating", [value for _, value in line]),
        series=[Series("Rating", line)],
    )
