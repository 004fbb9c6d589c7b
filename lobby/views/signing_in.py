"""Signing up, in and out, and resetting a password: Django's own views, in the site's words."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth import views as auth
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from lobby import accounts, lockout, rates, reset_mail, sessions
from lobby.forms.accounts import NewPasswordForm, ResetRequestForm, SignInForm, SignUpForm
from lobby.models.user import User
from matches.identity.players import Identity
from matches.identity.registered_names import name_key
from matches.refusals import Refusal
from matches.runtime import addresses, notes
from matches.runtime.database import writes

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
REPEAT_SECONDS = 300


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
        rates.spend(rates.SIGN_UPS, self.request)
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
        if list(form.errors) == ["username"] and notes.read(self._made_here()) == name_key(name):
            rates.spend(rates.SIGN_INS, self.request)
            if user := authenticate(self.request, username=name, password=password):
                return self._welcome(user)
        return super().form_invalid(form)

    @writes
    def _save(self, user: User) -> None:
        user.save()
        notes.leave(self._made_here(), user.name_key, REPEAT_SECONDS)

    def _made_here(self) -> str:
        return f"signed-up:{Identity.of_request(self.request).guest_digest}"

    def _welcome(self, user: User) -> HttpResponse:
        login(self.request, user, PASSWORD_BACKEND)
        way_back = self.get_redirect_url()
        # At a table, a greeting would push the hand off a phone's screen.
        if not way_back:
            messages.success(self.request, "Welcome. Your matches are kept from now on.")
        return lockout.know_browser(redirect(way_back or user), user.username)


class SignIn(auth.LoginView):
    form_class = SignInForm
    template_name = "lobby/accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rates.spend(rates.SIGN_INS, request)
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        why = sessions.why_signed_out(self.request)
        if not why and self.get_redirect_url().startswith(reverse("lobby:account")):
            why = "You are not signed in on this device. Sign in to carry on."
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
        response = super().post(request, *args, **kwargs)
        messages.success(request, "You are signed out.")
        return accounts.forget_browser(response)


class RequestReset(auth.PasswordResetView):
    form_class = ResetRequestForm
    template_name = "lobby/accounts/reset_request.html"
    subject_template_name = "lobby/accounts/reset_subject.txt"
    email_template_name = "lobby/accounts/reset_message.txt"
    success_url = reverse_lazy("lobby:reset_sent")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not reset_mail.is_set_up():
            return render(request, "lobby/accounts/reset_by_admin.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        rates.spend(rates.RESET_REQUESTS, self.request)
        try:
            reset_mail.allow(form.cleaned_data["email"])
        except Refusal as refusal:
            form.add_error("email", refusal.message)
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)
        # Django would take the link's host from the request, which the sender chooses.
        self.extra_email_context = {"site_url": addresses.own_url()}
        return super().form_valid(form)


def reset_sent(request: HttpRequest) -> HttpResponse:
    page = "reset_sent" if reset_mail.is_set_up() else "reset_by_admin"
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
        messages.success(self.request, "Your password is changed, and you are signed in.")
        return lockout.know_browser(super().form_valid(form), form.user.username)
