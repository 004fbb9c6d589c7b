"""Django's rules, reworded: its messages lack some of our languages, or name a column."""

from django.contrib.auth import password_validation
from django.utils.translation import gettext, ngettext


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return ngettext(
            "This password is too short. It needs at least %(least)s character.",
            "This password is too short. It needs at least %(least)s characters.",
            self.min_length,
        ) % {"least": self.min_length}


class SimilarityValidator(password_validation.UserAttributeSimilarityValidator):
    def get_error_message(self) -> str:
        return gettext("This password is too similar to your name or your e-mail address.")
