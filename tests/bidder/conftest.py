import pytest


@pytest.fixture
def ada(client, django_user_model):
    """An account that `client` is signed in to."""
    user = django_user_model.objects.create_user("ada")
    client.force_login(user)
    return user


@pytest.fixture
def bea(django_user_model):
    return django_user_model.objects.create_user("bea")
