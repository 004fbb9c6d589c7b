"""A player's own account: password, e-mail, data and deletion."""

from collections.abc import Callable
from typing import TypeVar, cast

from django import forms
from django.contrib import messages
from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from lobby import accounts, downloads, rates, sessions
from lobby.forms.accounts import ChangeEmailForm, ChangePasswordForm, ConfirmPasswordForm
from lobby.history.personal_data import personal_data
from lobby.models import User

F = TypeVar("F", bound=forms.Form)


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
        return _carry_on_after_lost_answer(request)
    form = _form_with_password(ChangePasswordForm, request)
    if not form.is_valid():
        return render(request, "lobby/accounts/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    sessions.explain_sign_out(request, "Your password is changed. Sign in with the new one.")
    # A table open in this browser takes a new token as its cue to connect with the new session.
    rotate_token(request)
    return _password_changed(request)


def _carry_on_after_lost_answer(request: HttpRequest) -> HttpResponse:
    """The form that is sent again has no session, but its new password signs in."""
    name, password = request.POST.get("username"), request.POST.get("new_password1")
    if name and password:
        rates.spend(rates.SIGN_INS, request)
        if user := authenticate(request, username=name, password=password):
            login(request, user)
            return _password_changed(request)
        messages.error(request, "Your password was not changed.")
    return redirect_to_login(request.path)


def _password_changed(request: HttpRequest) -> HttpResponse:
    messages.success(request, "Your password is changed. Your other devices are signed out.")
    return redirect("lobby:account")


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
    messages.success(request, f"Your e-mail address is {'saved' if user.email else 'removed'}.")
    return redirect("lobby:account")


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    rates.spend(rates.DOWNLOADS, request)
    user = signed_in(request)
    return downloads.json_file(f"{user.username} all data", personal_data(user, iter))


@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = _form_with_password(ConfirmPasswordForm, request)
    if not form.is_valid():
        return render(request, "lobby/accounts/delete.html", {"form": form})
    accounts.delete_account(signed_in(request))
    logout(request)
    farewell = "Your account is deleted. You are still welcome as a guest."
    sessions.explain_sign_out(request, farewell)
    messages.success(request, farewell)
    return accounts.forget_browser(redirect("lobby:home"))


def _form_with_password(form_class: Callable[..., F], request: HttpRequest, **initial: str) -> F:
    if request.method != "POST":
        return form_class(request.user, initial=initial)
    rates.spend_password_check(request)
    return form_class(request.user, request.POST)
