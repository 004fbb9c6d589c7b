"""Django looks for an app's admin here. The lobby's is in its parts."""

import lobby.accounts.admin
import lobby.agents.admin
import lobby.ratings.admin
import lobby.workshop.admin  # noqa: F401
