"""The host edits Privacy and About. Django's sites are of no use to them, and are hidden."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.flatpages import admin as flatpages_admin  # noqa: F401 (it registers first)
from django.contrib.flatpages.models import FlatPage
from django.contrib.sites import admin as sites_admin  # noqa: F401
from django.contrib.sites.models import Site
from django.http import HttpRequest

from config import pages

admin.site.unregister([FlatPage, Site])


class PageForm(forms.ModelForm[FlatPage]):
    has_standard_text = forms.BooleanField(
        label="Show the standard text below your words",
        required=False,
        help_text="It follows this server’s settings, and each release keeps it up to date.",
    )

    class Meta:
        model = FlatPage
        fields = ["title", "content"]
        labels = {"content": "Your words"}
        help_texts = {
            "content": "Say who runs this site, and how to reach you. Write plain text, with an "
            "empty line between paragraphs. To write HTML instead, begin with a tag."
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["has_standard_text"] = bool(self.instance.template_name)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data["has_standard_text"]:
            self.instance.template_name = pages.standard_template(self.instance.url)
        elif self.cleaned_data.get("content"):
            self.instance.template_name = ""
        else:
            self.add_error("content", "Write something here, or show the standard text.")


@admin.register(FlatPage)
class PageAdmin(admin.ModelAdmin[FlatPage]):
    form = PageForm
    list_display = ["title", "url"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: FlatPage | None = None) -> bool:
        """Every page's footer links to them."""
        return False
