"""Settings, read from the environment. docs/deploy.md describes each variable."""

import sys
from datetime import timedelta
from email.utils import formataddr
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.crypto import salted_hmac

from bots.hosting import has_interpreter
from config import backends, environment, static_files

# Lets Django's generic classes take type parameters at run time, as in ModelAdmin[Match].
django_stubs_ext.monkeypatch()

CONFIG_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout keeps them beside it.
ASSETS_DIR = CONFIG_DIR / "bundled" if (CONFIG_DIR / "bundled").is_dir() else CONFIG_DIR.parent

# This project's own

SITE_NAME = environment.line("SITE_NAME", "Lantern Auction", longest=60)
SITE_CONTACT = environment.line("SITE_CONTACT", "", longest=200)
HOST = environment.text("HOST", "127.0.0.1")
PORT = environment.number("PORT", 8895, least=1, most=65_535)
PUBLIC_URL = environment.origin("PUBLIC_URL")
TURN_MS = environment.number("TURN_MS", 45_000, least=100, most=86_400_000)
RATE_LIMITS = environment.switch("RATE_LIMITS", default=True)
WANTS_HOSTING = environment.switch("HOSTING", default=True)
LACKS_INTERPRETER = WANTS_HOSTING and not has_interpreter()
HOSTING = WANTS_HOSTING and not LACKS_INTERPRETER
TRUSTED_PROXIES = environment.number("TRUSTED_PROXIES", 0, least=0, most=10)
# On Windows the event loop can watch 512 sockets, and dies at the next.
MOST_CONNECTIONS = 480 if sys.platform == "win32" else None
REDIS_URL = backends.redis_url()
DATA_DIR = environment.directory("DATA_DIR", "data")

# Where a table's pages lead. `matches` knows the apps above it by these names alone.
TABLE_LINKS = {
    "bot_guide": "workshop:page",
    "costliest_bid": "replay:costliest_bid",
    "home": "lobby:home",
    "login": "accounts:login",
    "play_a_person": "lobby:play_a_person",
    "quick_play": "lobby:quick_play",
    "rating_change": "ratings:change",
    "replay": "replay:match",
    "reports": "accounts:reports",
    "rules": "lobby:rules",
    "signup": "accounts:signup",
}
# What a table says of whatever arranged its match, as partials of this template.
TABLE_PARENT_TEMPLATE = "tournaments/at_table.html"
# What takes a turn for a seat that has a program. Its future is done once the seat has bid.
PROGRAM_PLAYER = "lobby.workshop.playing.take_turn"

# Each app's part when an account or an agent changes. A match is locked before its tournament.
ACCOUNT_HOOKS = [
    "matches.services.accounts.SeatHook",
    "matches.services.reports.PestHook",
    "lobby.matchmaking.SeekerHook",
    "lobby.tournaments.services.accounts.EntrantHook",
    "lobby.workshop.accounts.WorkshopHook",
    "replay.puzzles.picks.PickHook",
    "bidder.history.SaleHook",
]
# What grades a tournament's bids. It keeps them, as the reviews of its matches.
GRADER = "replay.review.analyses"
# What the home page's box for a code can find.
MODELS_WITH_CODES = ["matches.Match", "tournaments.Tournament"]

# Django

DEBUG = environment.switch("DEBUG", default=False)
SECRET_KEY = environment.text("SECRET_KEY") or environment.stored_secret(DATA_DIR / "secret_key")

INSTALLED_APPS = [
    "daphne",
    "lobby",
    "lobby.tournaments",
    "matches",
    "replay",
    "bidder",
    "config",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sites",
    "django.contrib.flatpages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_ace",
    "django_htmx",
    "ninja",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "config.middleware.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "bidder.middleware.AccountCookieMiddleware",
    "matches.middleware.GuestMiddleware",
    "matches.middleware.RefusalMiddleware",
    # It is synchronous, so Django runs all those above in one visit to a thread, and not 17.
    "lobby.accounts.passwords.PasswordQueueMiddleware",
    "axes.middleware.AxesMiddleware",
]

# Flat pages need a row of `sites`. Its name and domain are never shown or followed.
SITE_ID = 1

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "matches.templatetags.words"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATICFILES_DIRS = [ASSETS_DIR / "static"]
RELEASE = static_files.digest(ASSETS_DIR / "static", CONFIG_DIR / "locale")
STATIC_URL = f"/static/{RELEASE}/"

DATABASES = {"default": backends.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {"default": backends.cache(REDIS_URL)}
CHANNEL_LAYERS = backends.channel_layers(REDIS_URL)

TIME_ZONE = "UTC"

# Languages

LANGUAGE_CODE = "en-gb"
# Each under its own name, which is how a reader finds theirs on a page in another.
LANGUAGES = [
    ("en-gb", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
LOCALE_PATHS = [CONFIG_DIR / "locale"]
FORMAT_MODULE_PATH = "config.formats"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_HTTPONLY = True

# Accounts

AUTH_USER_MODEL = "lobby.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "lobby.accounts.password_rules.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "lobby.accounts.password_rules.SimilarityValidator"},
]
SESSION_ENGINE = "lobby.accounts.sessions"
# Keeps this site's cookies apart from those of another on the same host.
COOKIE_TAG = salted_hmac("cookie tag", "", SECRET_KEY, algorithm="sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"sessionid_{COOKIE_TAG}"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby:home"
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM", formataddr((SITE_NAME, "lantern@localhost")))
globals().update(backends.email())

# Wrong passwords pause one name at one address, briefly: see lobby/accounts/lockout.py.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=1)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_USERNAME_CALLABLE = "lobby.accounts.lockout.counted_as"
AXES_LOCKOUT_CALLABLE = "lobby.accounts.views.paused"
# The form's other fields are stored and logged. These may hold a name, an address or a password.
AXES_SENSITIVE_PARAMETERS = [
    *("username", "email", "next", "password1", "password2"),
    *("old_password", "new_password1", "new_password2"),
]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

# Security

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", HOST, *environment.words("ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).netloc.removesuffix(f":{urlsplit(PUBLIC_URL).port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
elif HOST in ("0.0.0.0", "::") and not environment.words("ALLOWED_HOSTS"):
    # On a home network the router decides what this machine is called.
    ALLOWED_HOSTS = ["*"]

if PUBLIC_URL.startswith("https://"):
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.switch(
        "HSTS_PRELOAD", default=False
    )
    # `check --deploy` asks for both, but they bind other sites for years: the operator chooses.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    # Only a trusted proxy can say that a request was HTTPS; without one this would loop.
    SECURE_SSL_REDIRECT = TRUSTED_PROXIES > 0
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
else:
    # Browsers ignore this header over plain HTTP, and complain about it in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# A bot's source, with every character escaped at the greatest length.
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

# Logs

LOG_LEVEL = environment.choice("LOG_LEVEL", "info", ["debug", "info", "warning", "error"]).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {
        "short": {"()": "config.logs.ShortenForeseen"},
        "no_secrets": {"()": "config.logs.HideSecrets"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "line",
            "filters": ["short", "no_secrets"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        # A refusal is an ordinary answer; only faults are worth a line.
        "django.request": {"level": "ERROR"},
        # An outage of either is reported once, by whoever needed it.
        "psycopg.pool": {"level": "ERROR"},
        "channels_redis": {"level": "CRITICAL"},
        **{app: {"level": LOG_LEVEL} for app in ("bidder", "config", "lobby", "matches", "replay")},
    },
}
