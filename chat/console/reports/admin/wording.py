"""The page on which the owner rewords the assistant's replies."""

from functools import cache
from importlib import import_module
from string import Formatter
from typing import cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from agent.text import clean
from agent.wording import REPLIES, Reply
from chat.console.base import SinglePage, require
from chat.console.reports.models import Wording
from chat.runtime.flows import flows

SHOWN = 20
MAX_LENGTH = 2000


@cache
def replies() -> dict[str, Reply]:
    flows()
    for module in ("agent.history.rewind", "chat.runtime.runner"):
        import_module(module)  # so that every reply has been declared
    return {
        reply.key: reply for reply in sorted(REPLIES, key=lambda reply: (-min(len(reply.en), 30), reply.en))
    }


@admin.register(Wording)
class WordingAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        own = {row.reply: row for row in Wording.objects.all()}
        if request.method == "POST":
            require(request, "reports.change_wording")
            if (reply := replies().get(request.POST.get("reply", ""))) is None:
                raise Http404
            en, zh = (
                clean(request.POST.get(name, "")).replace("\r\n", "\n").strip() for name in ("en", "zh")
            )
            typed = Wording(reply=reply.key, en=en, zh=zh, changed_by=cast(User, request.user))
            if "reset" in request.POST or not (problem := fault(en, reply.en) or fault(zh, reply.zh)):
                save(reply, None if "reset" in request.POST else typed)
                messages.success(request, _("Saved. The assistant says it this way from now on."))
                return redirect(request.get_full_path())
            messages.error(request, problem)
            own[reply.key] = typed  # so that what was typed is not lost
        term = request.GET.get("q", "").strip().casefold()
        rows = [as_row(reply, own.get(key)) for key, reply in replies().items()]
        found = [row for row in rows if term in f"{row['original']} {row['en']} {row['zh']}".casefold()]
        page = Paginator(sorted(found, key=lambda row: not row["is_changed"]), SHOWN).get_page(
            request.GET.get("page")
        )
        return self.render(request, "console/reports/wording.html", page=page, max_length=MAX_LENGTH)


def as_row(reply: Reply, own: Wording | None) -> dict[str, object]:
    said = own or reply
    return {
        "key": reply.key,
        "original": f"{reply.en}\n{reply.zh}",
        "en": said.en,
        "zh": said.zh,
        "is_changed": bool(own),
    }


@transaction.atomic
def save(reply: Reply, wording: Wording | None) -> None:
    Wording.objects.filter(reply=reply.key).delete()
    if wording:
        Wording.objects.bulk_create([wording], ignore_conflicts=True)


def fault(text: str, original: str) -> str:
    """Only the original's own placeholders: any other would raise in a turn, or reach into a value."""
    allowed = placeholders(original)
    if not text or len(text) > MAX_LENGTH:
        return _("Both languages need a wording, of at most %(most)s characters.") % {"most": MAX_LENGTH}
    try:
        if placeholders(text) <= allowed:
            return ""
    except ValueError:
        pass
    names = " ".join(sorted(f"{{{name}}}" for name, *_rest in allowed)) or "–"
    return _("Braces may hold only this reply's own placeholders: %(names)s") % {"names": names}


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, how) for _text, name, spec, how in Formatter().parse(text) if name is not None}
