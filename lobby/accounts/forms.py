from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import render_to_string

from lobby.accounts import passwords
from lobby.accounts.models import User
from lobby.forms import FilterForm
from matches.forms import NameField
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity.names import name_key, named
from matches.models import Match, Seat

NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


COUNTS_FOR_RATINGS = Q(match__rated=True) & ~Q(match__status=Match.Status.ABANDONED)


def email_field(help_text: str) -> forms.EmailField:
    return forms.EmailField(
        label="E-mail (optional)",
        required=False,
        max_length=254,
        help_text=help_text,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


def word_new_password(first: forms.Field, again: forms.Field) -> None:
    first.help_text = "At least 8 characters. Nothing common, and nothing like your name."
    again.label, again.help_text = f"{first.label} again", ""


class SignUpForm(auth.BaseUserCreationForm[User]):
    username = NameField(
        label="Name",
        help_text="What other players see, in any alphabet.",
        widget=forms.TextInput(NAME_INPUT),
    )
    email = email_field("Used only to reset a forgotten password.")
    field_order = ["username", "password1", "password2", "email"]

    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        word_new_password(self.fields["password1"], self.fields["password2"])


class SignInForm(auth.AuthenticationForm):
    username = NameField(label="Name", widget=forms.TextInput(NAME_INPUT | {"autofocus": True}))
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match. Capitals matter in the password.",
        "inactive": "An admin has suspended this account. Ask whoever runs this site about it. "
        "You can still play as a guest.",
    }

    def get_invalid_login_error(self) -> ValidationError:
        """Django's backend turns a suspended account away as it would a wrong password."""
        user = named(User.objects.all(), self.cleaned_data["username"])
        if user and not user.is_active and user.check_password(self.cleaned_data["password"]):
            return ValidationError(self.error_messages["inactive"], code="inactive")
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
        self.fields["email"].label = "E-mail"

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
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError("That is not your password.")


class ChangeEmailForm(ConfirmPasswordForm):
    email = email_field("Leave it empty to remove it. Only an admin can then reset a password.")
    field_order = ["email", "password"]


class HistoryFilter(FilterForm):
    conditions = {
        "result": {"won": Q(place=1), "lost": Q(place__gt=1), "unfinished": Q(place=None)},
        "seats": {str(n): Q(match__seat_count=n) for n in range(MIN_SEATS, MAX_SEATS + 1)},
        "rated": {"yes": COUNTS_FOR_RATINGS, "no": ~COUNTS_FOR_RATINGS},
    }

    result = forms.ChoiceField(
        required=False, choices={"": "Any"} | {key: key.title() for key in conditions["result"]}
    )
    seats = forms.ChoiceField(
        required=False, choices={"": "Any"} | {key: key for key in conditions["seats"]}
    )
    rated = forms.ChoiceField(required=False, choices={"": "Any", "yes": "Yes", "no": "No"})
    opponent = NameField(required=False, widget=forms.SearchInput)

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        seats = seats.filter(self.chosen())
        if name := self.cleaned_data.get("opponent"):
            # A seat that an account took as a guest keeps the guest's name.
            key = name_key(name)
            is_named = Q(name_key__contains=key) | Q(user__name_key__contains=key)
            named = Seat.objects.filter(is_named, match=OuterRef("match"))
            seats = seats.filter(Exists(named.exclude(pk=OuterRef("pk"))))
        return seats
