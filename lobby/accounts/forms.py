from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from lobby.accounts import passwords
from lobby.accounts.models import User
from lobby.forms import FilterForm
from matches.display.words import isolated
from matches.forms import NameField
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity.names import name_key, named
from matches.models import Match, Seat
from matches.services import verdicts

NAME_INPUT = {
    "autocomplete": "username",
    "autocapitalize": "none",
    "spellcheck": "false",
    "dir": "auto",
}

ALL_MATCHES: dict[str, StrOrPromise] = {"": pgettext_lazy("matches", "All")}
COUNTS_FOR_RATINGS = Q(match__rated=True) & ~Q(match__status=Match.Status.ABANDONED)


def email_field(help_text: StrOrPromise) -> forms.EmailField:
    return forms.EmailField(
        label=gettext_lazy("E-mail (optional)"),
        required=False,
        max_length=254,
        help_text=help_text,
        widget=forms.EmailInput({"autocomplete": "email", "dir": "ltr"}),
    )


def word_new_password(first: forms.Field, again: forms.Field) -> None:
    first.help_text = gettext(
        "At least 8 characters. Not a common password, and not like your name."
    )
    again.label, again.help_text = gettext("Password again"), ""


class SignUpForm(auth.BaseUserCreationForm[User]):
    username = NameField(
        label=gettext_lazy("Name"),
        help_text=gettext_lazy("Other players see it. Use any language."),
        widget=forms.TextInput(NAME_INPUT),
    )
    email = email_field(gettext_lazy("Used only to reset a forgotten password."))
    field_order = ["username", "password1", "password2", "email"]

    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        word_new_password(self.fields["password1"], self.fields["password2"])


class SignInForm(auth.AuthenticationForm):
    username = NameField(
        label=gettext_lazy("Name"), widget=forms.TextInput(NAME_INPUT | {"autofocus": True})
    )
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy(
            "That name and password do not match. Check the capital letters in the password."
        ),
        "inactive": gettext_lazy(
            "An admin has suspended this account. Ask whoever runs this site about it. "
            "You can still play as a guest."
        ),
        "renamed": gettext_lazy("An admin has renamed this account. Sign in as %(name)s."),
    }

    def get_invalid_login_error(self) -> ValidationError:
        """Django's backend turns a suspended account away as it would a wrong password."""
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        user = named(User.objects.all(), name)
        if user and not user.is_active and user.check_password(password):
            return ValidationError(self.error_messages["inactive"], code="inactive")
        renamed = User.objects.filter(pk=verdicts.account_renamed_from(name) or 0).first()
        if renamed and renamed.check_password(password):
            return ValidationError(
                self.error_messages["renamed"], "renamed", {"name": isolated(renamed)}
            )
        return super().get_invalid_login_error()


# The stubs make this form generic; Django does not.
class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        word_new_password(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    field_order = auth.PasswordChangeForm.field_order


class ResetRequestForm(auth.PasswordResetForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = gettext("E-mail")
        self.fields["email"].widget.attrs["dir"] = "ltr"

    def send_mail(  # type: ignore[override]
        self,
        subject: str,
        body: str,
        context: Any,
        sender: Any,
        to: str,
        **_: Any,
    ) -> None:
        """Django's own would swallow a failure."""
        title = render_to_string(subject, context).strip()
        passwords.send(EmailMessage(title, render_to_string(body, context), sender, [to]))


class ConfirmPasswordForm(forms.Form):
    """For what somebody who finds a browser signed in must not be able to do."""

    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(gettext("That is not your password."))


class ChangeEmailForm(ConfirmPasswordForm):
    email = email_field(
        gettext_lazy("Leave it empty to remove it. Only an admin can then reset a password.")
    )
    field_order = ["email", "password"]


class HistoryFilter(FilterForm):
    conditions = {
        "result": {"won": Q(place=1), "lost": Q(place__gt=1), "unfinished": Q(place=None)},
        "seats": {str(n): Q(match__seat_count=n) for n in range(MIN_SEATS, MAX_SEATS + 1)},
        "rated": {"yes": COUNTS_FOR_RATINGS, "no": ~COUNTS_FOR_RATINGS},
    }

    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        required=False,
        choices=ALL_MATCHES
        | {
            "won": pgettext_lazy("matches", "Won"),
            "lost": pgettext_lazy("matches", "Lost"),
            "unfinished": pgettext_lazy("matches", "Unfinished"),
        },
    )
    seats = forms.ChoiceField(
        label=gettext_lazy("Seats"),
        required=False,
        choices=ALL_MATCHES | {key: key for key in conditions["seats"]},
    )
    rated = forms.ChoiceField(
        label=pgettext_lazy("matches", "Rated"),
        required=False,
        choices=ALL_MATCHES | {"yes": gettext_lazy("Yes"), "no": gettext_lazy("No")},
    )
    opponent = NameField(
        label=gettext_lazy("Opponent"), required=False, widget=forms.SearchInput({"dir": "auto"})
    )

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        seats = seats.filter(self.chosen())
        if name := self.cleaned_data.get("opponent"):
            # A seat that an account took as a guest keeps the guest's name. But a tournament may
            # have made a name up, so that nobody can tell whose it is.
            key = name_key(name)
            is_accounts = Q(user__name_key__contains=key, match__parent_url="")
            is_named = Q(name_key__contains=key) | is_accounts
            named = Seat.objects.filter(is_named, match=OuterRef("match"))
            seats = seats.filter(Exists(named.exclude(pk=OuterRef("pk"))))
        return seats
