"""The pages for the replies that operators keep at hand."""

from django import forms
from django.contrib import admin
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display
from unfold.widgets import UnfoldAdminTextareaWidget

from chat.console.fields import TextField
from chat.desk.models import SavedReply
from chat.web import limits


class SavedReplyForm(forms.ModelForm):
    text = TextField(label=_("Text"), max_length=limits.MAX_TEXT, widget=UnfoldAdminTextareaWidget)


@admin.register(SavedReply)
class SavedReplyAdmin(ModelAdmin):
    form = SavedReplyForm
    list_display = ["name", "beginning"]
    search_fields = ["name"]

    @display(description=_("text"))
    def beginning(self, reply: SavedReply) -> str:
        return Truncator(reply.text).chars(120)
