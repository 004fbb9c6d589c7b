from lobby.models.chores import Deletion, Handover
from lobby.models.rating import Rating, RatingChange
from lobby.models.seeker import Seeker
from lobby.models.user import User

__all__ = ["Deletion", "Handover", "Rating", "RatingChange", "Seeker", "User"]
