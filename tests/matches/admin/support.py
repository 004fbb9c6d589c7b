from django.contrib.auth.models import Permission
from django.contrib.messages import get_messages
from django.test import Client

from lobby.accounts.models import User
from matches.models import Match

LIST = "/admin/matches/match/"


def staff(*permissions):
    user = User.objects.create_user(f"helper {User.objects.count()}", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client = Client()
    client.force_login(user)
    return client


def page_of(code):
    return f"{LIST}{Match.objects.get(code=code).pk}/change/"


def press(client, code, button, **fields):
    return client.post(page_of(code).replace("change", "press"), {"button": button, **fields})


def act(client, action, *codes, **fields):
    chosen = list(Match.objects.filter(code__in=codes).values_list("pk", flat=True))
    return client.post(LIST, {"action": action, "_selected_action": chosen, **fields})


def told(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def listed_codes(client, **query):
    response = client.get(LIST, query)
    assert response.status_code == 200
    return [match.code for match in response.context["cl"].result_list]
