"""How each app keeps its rows in step with their owners. `ACCOUNT_HOOKS` lists them, in order."""

from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.utils.module_loading import import_string

from matches.identity.players import Identity

if TYPE_CHECKING:
    from matches.models import Agent, AgentKey


class AccountHook:
    """Every method must be safe to repeat.

    `join` and `delete` do a short batch and say whether that was all. They are called until it is.
    """

    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        """A guest has signed in, and their rows become the account's."""
        return True

    def rename(self, identity: Identity, old: str, new: str) -> None:
        """An account or an agent has a new name, or an admin has replaced anybody's."""

    def suspend(self, user_id: int) -> None:
        """An admin has deactivated an account, and with it its agents."""

    def delete(self, user_id: int) -> bool:
        """An account is closed. Its rows and its agents' go, or become anonymous."""
        return True

    def send_away(self, player: Identity) -> None:
        """A guest or an unregistered program is suspended, or has gone. Nobody waits for them."""

    def forget_guest(self, guest: Identity) -> None:
        """A guest starts afresh. What was theirs alone goes, since nobody can reach it again."""

    def keep_out(self, leaving: Identity, next_guest: Identity) -> bool:
        """A browser signs out or starts afresh, which must not undo a removal or a suspension.
        Whether any did pass to its next guest."""
        return False

    def delete_agent(self, agent: "Agent") -> None:
        """Just before it goes. What keeps its name must still go when its owner's account does."""

    def revoke_key(self, key: "AgentKey") -> None:
        """Inside the transaction that revokes it."""

    def export(self, user: AbstractBaseUser) -> dict[str, Any]:
        """This app's part of the account's data download. A long list may be an iterator."""
        return {}


@cache
def account_hooks() -> list[AccountHook]:
    return [import_string(path)() for path in settings.ACCOUNT_HOOKS]
