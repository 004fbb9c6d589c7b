from matches.models.agent import Agent, AgentKey
from matches.models.history import Event, Move
from matches.models.match import Match
from matches.models.presence import Audience, Heartbeat
from matches.models.seat import Seat

__all__ = ["Agent", "AgentKey", "Audience", "Event", "Heartbeat", "Match", "Move", "Seat"]
