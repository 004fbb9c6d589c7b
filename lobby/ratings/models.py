from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import ExpressionWrapper, Q
from django.urls import reverse

from matches.game.strategies import STRATEGIES
from matches.identity.players import Identity
from matches.models import Agent, Seat

# openskill's own belief about a newcomer: a skill, and the doubt about it.
FIRST_MU = 25.0
FIRST_SIGMA = FIRST_MU / 3
PROVISIONAL_MATCHES = 10


def points(mu: float) -> int:
    """A skill as players read it. A newcomer has 1500."""
    return round(1500 + 25 * (mu - FIRST_MU))


def mu_of(rating_points: float) -> float:
    return FIRST_MU + (rating_points - 1500) / 25


IS_SETTLED = Q(matches__gte=PROVISIONAL_MATCHES) | Q(strategy__isnull=False)


class RatingQuerySet(models.QuerySet["Rating"]):
    def ranked(self) -> Self:
        """The leaderboard: best first, and provisional ratings last.

        Deleted and suspended accounts have no place on it.
        """
        is_present = (
            Q(user__is_active=True) | Q(agent__owner__is_active=True) | Q(strategy__in=STRATEGIES)
        )
        return self.filter(is_present, matches__gt=0).order_by(
            ExpressionWrapper(IS_SETTLED, models.BooleanField()).desc(), "-mu", "pk"
        )


class Rating(models.Model):
    """The skill of an account, a registered agent or a house strategy.

    The row outlives a deleted owner, nameless, so that a rebuild leaves its opponents' ratings
    as they were.
    """

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    agent = models.OneToOneField(Agent, models.SET_NULL, null=True)
    strategy = models.CharField(max_length=40, null=True, unique=True)  # noqa: DJ001

    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    matches = models.PositiveIntegerField(default=0)
    rated_at = models.DateTimeField(null=True)

    objects = RatingQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["-mu", "id"], name="rating_best_first")]
        constraints = [
            models.CheckConstraint(
                name="rating_has_one_holder",
                condition=Q(user=None, agent=None)
                | Q(user=None, strategy=None)
                | Q(agent=None, strategy=None),
            )
        ]

    def __str__(self) -> str:
        if self.strategy in STRATEGIES:
            return STRATEGIES[self.strategy].bot_name
        return str(self.user or self.agent or self.strategy or "Deleted")

    @property
    def kind(self) -> Seat.Kind:
        if self.strategy:
            return Seat.Kind.BOT
        return Seat.Kind.AGENT if self.agent_id else Seat.Kind.HUMAN

    @property
    def profile_url(self) -> str | None:
        if self.agent:
            return reverse("accounts:agent", args=[self.agent.name])
        return self.user.get_absolute_url() if self.user else None

    @property
    def points(self) -> int:
        return points(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES and not self.strategy

    def rank(self, among: "models.QuerySet[Rating] | None" = None) -> int:
        is_ahead = Q(mu__gt=self.mu) | Q(mu=self.mu, pk__lt=self.pk)
        is_ahead = is_ahead | IS_SETTLED if self.is_provisional else is_ahead & IS_SETTLED
        return (Rating.objects.ranked() if among is None else among).filter(is_ahead).count() + 1


class RatingChange(models.Model):
    """What one seat's result did to a rating. Its key is the seat, so no result counts twice."""

    class Method(models.IntegerChoices):
        FIRST = 1, "Release 1.0.0's"
        ANCHORED = 2

    seat = models.OneToOneField(
        Seat, models.CASCADE, primary_key=True, related_name="rating_change"
    )
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    number = models.PositiveIntegerField(help_text="Counts its owner's rated matches from 1.")
    mu_before = models.FloatField()
    mu = models.FloatField()
    rated_at = models.DateTimeField(help_text="Rises with each match of a rating.")
    method = models.PositiveSmallIntegerField(choices=Method, default=Method.ANCHORED)

    class Meta:
        indexes = [models.Index(fields=["rating", "number"], name="rating_change_in_order")]

    def __str__(self) -> str:
        return f"{points(self.mu_before)} to {points(self.mu)}"

    @property
    def points(self) -> int:
        return points(self.mu)

    @property
    def gain(self) -> int:
        return self.points - points(self.mu_before)


def owner_of_seat(
    user_id: int | None, agent_id: int | None, strategy: str, bot_from_round: int | None
) -> Identity | None:
    """A bot that took a seat over plays for the player, never for its own strategy."""
    owner = Identity(user_id, agent_id, strategy=None if bot_from_round else strategy or None)
    return owner if owner.columns() else None


def owner_of_rating(rating: Rating) -> Identity:
    return Identity(rating.user_id, rating.agent_id, strategy=rating.strategy)
