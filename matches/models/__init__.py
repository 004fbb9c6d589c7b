from matches.models.agent import Agent, AgentKey
from matches.models.background import Audience, Heartbeat, Job
from matches.models.match import Event, Match, Move
from matches.models.pests import Block, Leaver, PlayerReport, Removal
from matches.models.program import Program
from matches.models.seat import Seat

__all__ = [
    "Agent",
    "AgentKey",
    "Audience",
    "Block",
    "Event",
    "Heartbeat",
    "Job",
    "Leaver",
    "Match",
    "Move",
    "PlayerReport",
    "Program",
    "Removal",
    "Seat",
]
