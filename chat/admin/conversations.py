from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from chat import access, limits, takeover
from chat.admin import search
from chat.admin.base import PageAdmin, require
from chat.admin.fields import TextField
from chat.admin.showing import messages_of
from chat.models import Conversation

REPLY = "chat.reply_conversation"


class ReplyForm(forms.Form):
    text = TextField(label=_("Reply to the customer"), max_length=limits.MAX_TEXT)


@admin.register(Conversation)
class ConversationAdmin(PageAdmin):
    list_display = ["conversation", "language", "wants_person_since", "updated_at"]
    list_filter = [("wants_person_since", admin.EmptyFieldListFilter)]
    ordering = ["-updated_at"]
    search_fields = ["id"]
    search_help_text = search.HELP

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(last_seq__gt=0)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        by_case = Q(pk__in=list(search.cases_matching(term).values_list("conversation", flat=True)))
        return queryset.filter(
            by_case | Q(memory=access.memory_of(term)) | search.id_starts_with("id", term)
        ), False

    def page(self, request: HttpRequest, obj: Conversation) -> HttpResponse:
        form = ReplyForm(request.POST or None)
        if request.method == "POST":
            require(request, REPLY)
            if form.is_valid():
                takeover.reply(obj.pk, cast(User, request.user), form.cleaned_data["text"])
                return redirect(request.path)
        return self.render(
            request,
            obj,
            form=form,
            cases=obj.cases.order_by("-opened_seq")[:50],
            turns=obj.inputs.exclude(model_failure="").defer("payload").order_by("-id")[:10],
            **messages_of(obj, request.GET.get("before", "")),
        )

    @display(description=_("conversation"), header=True)
    def conversation(self, conversation: Conversation) -> list[str]:
        return [conversation.title, conversation.identity.get("email") or str(conversation)]
