"""Reading settings from the environment. A bad value is refused in one line that names it."""

import os
import secrets
import tempfile
from collections.abc import Collection
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from unicodedata import category
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

SWITCH_WORDS = {"on": True, "true": True, "yes": True, "1": True}
SWITCH_WORDS |= {"off": False, "false": False, "no": False, "0": False}


class BadSetting(ImproperlyConfigured):
    pass


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def line(name: str, default: str, *, longest: int) -> str:
    """Text to show, which may go into a mail's header."""
    value = " ".join(text(name, default).split())
    if len(value) > longest or any(category(each) in ("Cc", "Cs") for each in value):
        raise BadSetting(f"{name} must be plain text of at most {longest} characters.")
    return value


def choice(name: str, default: str, among: Collection[str]) -> str:
    value = text(name, default).lower()
    if value not in among:
        raise BadSetting(f"{name} must be one of {', '.join(among)}, not {text(name)!r}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    return SWITCH_WORDS[choice(name, "on" if default else "off", SWITCH_WORDS)]


def number(name: str, default: int, *, least: int, most: int) -> int:
    value = text(name, str(default))
    with suppress(ValueError):
        if least <= int(value) <= most:
            return int(value)
    raise BadSetting(f"{name} must be a whole number from {least} to {most}, not {value!r}.")


def url(name: str, *schemes: str) -> str:
    """The refusal does not repeat the value, which may hold a password."""
    value = text(name)
    if not value:
        return ""
    with suppress(ValueError):
        parts = urlsplit(value)
        if parts.scheme in schemes and value.partition("://")[2] and parts.port != 0:
            return value
    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    raise BadSetting(f"{name} must be a valid address that starts with {starts}.")


def origin(name: str) -> str:
    """A site's address: scheme, host and port, with nothing after them."""
    parts = urlsplit(url(name, "http", "https"))
    if parts.scheme and (not parts.hostname or parts.path.strip("/") or parts.query):
        raise BadSetting(f"{name} must name a host and no path, as in https://play.example.org.")
    return f"{parts.scheme}://{parts.netloc.lower()}" if parts.scheme else ""


def require_extra(name: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise BadSetting(f"{name} needs the {extra} extra: pip install '.[{extra}]'")


def directory(name: str, default: str) -> Path:
    path = Path(text(name, default)).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"{name} cannot be the folder {path}: {error.strerror}.") from None
    return path


def stored_secret(path: Path) -> str:
    """The secret in `path`, generated on first use. Processes that start together get one key."""
    try:
        if not path.exists():
            _write_new_secret(path)
        secret = path.read_text().strip()
    except OSError as error:
        raise BadSetting(f"DATA_DIR cannot hold {path}: {error.strerror}.") from None
    if not secret:
        raise BadSetting(f"{path} is empty. Delete it, and a new secret key is generated.")
    return secret


def _write_new_secret(path: Path) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        # Linking shows the file whole or not at all, and fails if another process was first.
        with suppress(FileExistsError):
            os.link(draft.name, path)
