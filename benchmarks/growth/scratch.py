import os

import django


def set_up(data_dir: str) -> None:
    """Point this process's Django at a scratch SQLite database."""
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=data_dir)
    os.environ.update(DATABASE_URL="", REDIS_URL="", RATE_LIMITS="off", LOG_LEVEL="warning")
    django.setup()
