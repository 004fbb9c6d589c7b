"""How often a visitor may challenge, so that nobody can keep an agent to themselves."""

from matches.identity import credentials
from matches.identity.players import Identity
from matches.identity.registered_names import name_key
from matches.runtime import limits

CHALLENGES = limits.Rate("challenges", 120, 60)
CHALLENGES_TO_ONE_AGENT = limits.Rate("challenges to that agent", 10, 60)


def spend_challenge(caller: Identity, address: str, agent_name: str) -> None:
    """A class shares an address, so each of its browsers is counted apart as well."""
    who = caller.user_id, caller.agent_id, caller.guest_digest
    visitor = f"{caller.lasting() if any(who) else address} {name_key(agent_name)}"
    limits.spend(CHALLENGES, address)
    limits.spend(CHALLENGES_TO_ONE_AGENT, credentials.digest(visitor))
