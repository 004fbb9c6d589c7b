from lobby.models.rating import Rating, RatingChange
from lobby.models.user import User

__all__ = ["Rating", "RatingChange", "User"]
