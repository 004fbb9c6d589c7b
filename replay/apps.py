from django.apps import AppConfig


class ReplayConfig(AppConfig):
    name = "replay"

    def ready(self) -> None:
        import replay.review.analyses  # noqa: F401 (importing it registers its task)
