"""Tables in Django's admin. docs/administration.md is its manual."""

from django.conf import settings
from django.contrib import admin

from matches.admin import match_admin, report_admin  # noqa: F401 (they register their models)

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.index_title = "Administration"
admin.site.enable_nav_sidebar = False  # The list of matches needs the width.
