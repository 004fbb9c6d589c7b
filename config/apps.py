from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import pages

        post_migrate.connect(pages.create_missing, apps.get_app_config("flatpages"))
