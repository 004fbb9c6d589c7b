"""Signing up, in and out, and a player's own account: Django's views, in the site's words."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext, gettext_lazy, gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from django.views.generic import FormView

from lobby import downloads
from lobby.accounts import lifecycle, lockout, passwords, sessions
from lobby.accounts.exports import personal_data
from lobby.accounts.forms import (
    ChangeEmailForm,
    ChangePasswordForm,
    ConfirmPasswordForm,
    NewPasswordForm,
    ResetRequestForm,
    SignInForm,
    SignUpForm,
)
from lobby.accounts.models import User
from matches.identity.browsers import forget_browser
from matches.identity.names import name_key
from matches.identity.players import Identity
from matches.refusals import Refusal
from matches.runtime import addresses, limits, shared_cache
from matches.runtime.database import writes

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
REPEAT_SECONDS = 300

SIGN_UPS = limits.Rate(
    "new-accounts", 120, 600, gettext_lazy("Too many new accounts from your address.")
)
SIGN_INS = limits.Rate(
    "sign-ins", 240, 60, gettext_lazy("Too many attempts to sign in from your address.")
)
RESET_REQUESTS = limits.Rate(
    "resets", 60, 600, gettext_lazy("Too many requests to reset a password from your address.")
)
PASSWORD_CHECKS = limits.Rate(
    "password-checks", 10, 60, gettext_lazy("Too many tries of your password on this account.")
)


F = TypeVar("F", bound=forms.Form)


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class SignUp(auth.RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "lobby/accounts/signup.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return redirect(request.user)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        limits.spend(SIGN_UPS, self.request.META["REMOTE_ADDR"])
        # Hashing is slow, so it comes before the transaction, which on SQLite holds up every bid.
        user = form.save(commit=False)
        try:
            self._save(user)
        except IntegrityError:
            form.add_error("username", User.NAME_TAKEN)
            return self.form_invalid(form)
        return self._welcome(user)

    def form_invalid(self, form: SignUpForm) -> HttpResponse:
        """A repeat, after a lost reply, finds its name taken by the account that it made."""
        name, password = form.data.get("username", ""), form.data.get("password1", "")
        if list(form.errors) == ["username"] and shared_cache.get(self._made_here()) == name_key(
            name
        ):
            limits.spend(SIGN_INS, self.request.META["REMOTE_ADDR"])
            if user := authenticate(self.request, username=name, password=password):
                return self._welcome(user)
        return super().form_invalid(form)

    @writes
    def _save(self, user: User) -> None:
        user.save()
        shared_cache.put(self._made_here(), user.name_key, REPEAT_SECONDS)

    def _made_here(self) -> str:
        return f"signed-up:{Identity.of_request(self.request).guest_digest}"

    def _welcome(self, user: User) -> HttpResponse:
        login(self.request, user, PASSWORD_BACKEND)
        way_back = self.get_redirect_url()
        # At a table, a greeting would push the hand off a phone's screen.
        if not way_back:
            messages.success(self.request, gettext("Welcome. Your matches are kept from now on."))
        return lockout.know_browser(redirect(way_back or user), user.username)


class SignIn(auth.LoginView):
    form_class = SignInForm
    template_name = "lobby/accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.spend(SIGN_INS, request.META["REMOTE_ADDR"])
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        why = sessions.why_signed_out(self.request)
        if not why and self.get_redirect_url().startswith(reverse("accounts:overview")):
            why = gettext("You are not signed in on this device. Sign in to continue.")
        return super().get_context_data(why=why, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        return lockout.know_browser(super().form_valid(form), form.get_user().username)


def paused(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    """django-axes answers with this, at the admin's door too, while a name is paused."""
    context = {
        "form": SignInForm(initial={"username": request.POST.get("username")}),
        "next": request.POST.get("next", ""),
        "is_paused": True,
    }
    page = render(request, SignIn.template_name, context, status=429)
    page["Retry-After"] = settings.AXES_COOLOFF_TIME.seconds
    return page


class SignOut(auth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        leaving = Identity.of_request(request)
        response = super().post(request, *args, **kwargs)
        messages.success(request, gettext("You are signed out."))
        return forget_browser(response, leaving)


class RequestReset(auth.PasswordResetView):
    form_class = ResetRequestForm
    template_name = "lobby/accounts/reset_request.html"
    subject_template_name = "lobby/accounts/reset_subject.txt"
    email_template_name = "lobby/accounts/reset_message.txt"
    success_url = reverse_lazy("accounts:reset_sent")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not passwords.is_set_up():
            return render(request, "lobby/accounts/reset_by_admin.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.spend(RESET_REQUESTS, self.request.META["REMOTE_ADDR"])
        try:
            passwords.allow(form.cleaned_data["email"])
        except Refusal as refusal:
            form.add_error("email", refusal.message)
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)
        # Django would take the link's host from the request, which the sender chooses.
        self.extra_email_context = {"site_url": addresses.own_url()}
        return super().form_valid(form)


def reset_sent(request: HttpRequest) -> HttpResponse:
    page = "reset_sent" if passwords.is_set_up() else "reset_by_admin"
    return render(request, f"lobby/accounts/{page}.html")


class Reset(auth.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "lobby/accounts/reset.html"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("lobby:home")

    def get_user(self, uidb64: str) -> Any:
        """A link that was made before a suspension must not claim to have signed anybody in."""
        user: Any = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        messages.success(self.request, gettext("Your password is changed, and you are signed in."))
        return lockout.know_browser(super().form_valid(form), form.user.username)


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires one."""
    return cast(User, request.user)


@require_safe
@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/accounts/overview.html")


@sensitive_post_parameters()
@never_cache
def change_password(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return _sign_in_after_lost_answer(request)
    form = _form_with_password(ChangePasswordForm, request)
    if not form.is_valid():
        return render(request, "lobby/accounts/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    sessions.explain_sign_out(
        request, gettext_noop("Your password is changed. Sign in with the new one.")
    )
    # A table open in this browser takes a new token as its cue to connect with the new session.
    rotate_token(request)
    return _password_changed(request)


def _sign_in_after_lost_answer(request: HttpRequest) -> HttpResponse:
    """The form that is sent again has no session, but its new password signs in."""
    name, password = request.POST.get("username"), request.POST.get("new_password1")
    if name and password:
        limits.spend(SIGN_INS, request.META["REMOTE_ADDR"])
        if user := authenticate(request, username=name, password=password):
            login(request, user)
            return _password_changed(request)
        messages.error(request, gettext("Your password was not changed."))
    return redirect_to_login(request.path)


def _password_changed(request: HttpRequest) -> HttpResponse:
    messages.success(
        request, gettext("Your password is changed. Your other devices are signed out.")
    )
    return redirect("accounts:overview")


@sensitive_post_parameters()
@never_cache
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = _form_with_password(ChangeEmailForm, request, email=user.email)
    if not form.is_valid():
        return render(request, "lobby/accounts/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    if user.email:
        messages.success(request, gettext("Your e-mail address is saved."))
    else:
        messages.success(request, gettext("Your e-mail address is removed."))
    return redirect("accounts:overview")


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    limits.spend(downloads.RATE, request.META["REMOTE_ADDR"])
    user = signed_in(request)
    return downloads.json_file(f"{user.username} all data", personal_data(user))


@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = _form_with_password(ConfirmPasswordForm, request)
    if not form.is_valid():
        return render(request, "lobby/accounts/delete.html", {"form": form})
    lifecycle.delete_account(signed_in(request))
    logout(request)
    farewell = gettext_noop("Your account is deleted. You are still welcome as a guest.")
    sessions.explain_sign_out(request, farewell)
    messages.success(request, gettext(farewell))
    return forget_browser(redirect("lobby:home"), Identity.of_request(request))


def _form_with_password(form_class: Callable[..., F], request: HttpRequest, **initial: str) -> F:
    if request.method != "POST":
        return form_class(request.user, initial=initial)
    # A browser left signed in must not be a way round the limit on guesses.
    limits.spend(PASSWORD_CHECKS, f"account-{request.user.pk}")
    return form_class(request.user, request.POST)
