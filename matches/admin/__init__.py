"""Tables in Django's admin. docs/administration.md is its manual."""

from django.contrib import admin

from matches.admin import match_admin  # noqa: F401 (importing it registers the model)

admin.site.site_header = admin.site.site_title = "Lantern Auction"
admin.site.index_title = "Administration"
admin.site.enable_nav_sidebar = False  # The list of matches needs the width.
