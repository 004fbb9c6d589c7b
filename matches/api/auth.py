"""Who an API call comes from."""

from django.http import HttpRequest

from matches.identity import credentials
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent, Seat
from matches.refusals import BadRequest, BadToken
from matches.runtime.database import SharedRead

# Whoever guesses a key gets its seat, so a short one is refused.
IDEMPOTENCY_KEY_LENGTHS = range(16, 256)

_agent_with_key_digest = SharedRead(Agent.by_key_digest)


def bearer(request: HttpRequest) -> str:
    """The credential in the Authorization header. Forgetting the word Bearer is forgiven."""
    words: list[str] = request.META.get("HTTP_AUTHORIZATION", "").split()
    return words[-1] if words else ""


async def agent_of(request: HttpRequest) -> Agent | None:
    key = bearer(request)
    is_a_key = key.startswith(credentials.AGENT_KEY_PREFIX)
    return await _agent_with_key_digest(credentials.digest(key)) if is_a_key else None


async def identity_of(request: HttpRequest) -> Identity:
    """A bad credential holds no seat, and is refused for that once the match has been found."""
    credential = bearer(request)
    if credential.startswith(credentials.AGENT_KEY_PREFIX):
        agent = await agent_of(request)
        return Identity(agent_id=agent.pk if agent else None)
    return Identity(token_digest=credentials.digest(credential) if credential else None)


async def seat_request(request: HttpRequest, name: str) -> SeatRequest:
    key = _idempotency_key(request)
    credential = bearer(request)
    if not credential or credentials.is_token(credential):
        proof = f"request {key or credentials.new_secret()}"
        return SeatRequest(await identity_of(request), Seat.Kind.AGENT, name, key, proof)
    agent = await agent_of(request)
    if agent is None:
        raise BadToken("That agent key is unknown or revoked. Send none to play unregistered.")
    proof = credentials.key_proof(credentials.digest(credential))
    return SeatRequest(Identity(agent_id=agent.pk), Seat.Kind.AGENT, agent.name, key, proof)


def token_for(request: HttpRequest, player: SeatRequest, code: str, seat: Seat) -> str:
    """The seat's token. Whoever came back by another credential carries on with that one."""
    token = player.token(code)
    return token if credentials.digest(token) == seat.token_digest else bearer(request) or token


def _idempotency_key(request: HttpRequest) -> str:
    key: str = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
    if key and len(key) not in IDEMPOTENCY_KEY_LENGTHS:
        raise BadRequest("Idempotency-Key: must be 16 to 255 random characters, such as a UUID.")
    return key
