"""Static files straight from their folders, with no build or collect step.

Their URLs hold a digest of their contents, so browsers keep them for good and still pick up every
release. A digest in the folder name, unlike one in each file name, leaves ES imports working.
"""

import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

LIBRARIES_WITH_STATIC_FILES = ("django", "django-ace", "django-htmx", "django-ninja")


def digest(*folders: Path) -> str:
    summed = hashlib.sha256()
    for library in LIBRARIES_WITH_STATIC_FILES:
        summed.update(version(library).encode())
    for path in sorted(path for folder in folders for path in folder.rglob("*.*")):
        summed.update(path.name.encode() + path.read_bytes())
    return summed.hexdigest()[:12]


def with_static_files(application: Any) -> ServeStaticASGI:
    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=lambda _, url: (
            not settings.DEBUG and url.startswith(settings.STATIC_URL)
        ),
    )
    folders = {
        storage.path("") for finder in finders.get_finders() for _, storage in finder.list([])
    }
    for folder in folders:
        for prefix in (settings.STATIC_URL, "/static/"):
            server.add_files(folder, prefix)
    return server
