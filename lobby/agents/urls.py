from django.urls import path

from lobby.agents import views

app_name = "agents"

urlpatterns = [
    path("accounts/agents/", views.own_agents, name="list"),
    path("accounts/agents/<int:pk>/keys/", views.add_key, name="add_key"),
    path("accounts/agents/<int:pk>/delete/", views.delete_agent, name="delete"),
    path("accounts/keys/<int:pk>/revoke/", views.revoke_key, name="revoke_key"),
]
