from typing import cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from agent.text import clean
from chat.console.base import SinglePage, require
from chat.models import Conversation
from chat.upkeep.storage import runs, sizes
from chat.upkeep.storage.models import Run
from chat.web.access import MAX_EMAIL


@admin.register(Run)
class StorageAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        asked = {}
        if request.method == "POST":
            require(request, "storage.erase_customer")
            from chat.upkeep.storage import customers  # it loads LangGraph

            who = clean(request.POST.get("who", ""))[:MAX_EMAIL]
            try:
                if "export" in request.POST:
                    saved_as = {"Content-Disposition": 'attachment; filename="customer.json"'}
                    return HttpResponse(customers.export(who), "application/json", headers=saved_as)
                if "confirmed" in request.POST:
                    customers.erase(who, cast(User, request.user))
                    messages.success(request, _("The customer's data has been erased."))
                    return redirect(request.path)
                asked = {"who": who, "found": customers.required(customers.conversations_of(who))}
            except (customers.NoSuchCustomer, runs.Busy) as error:
                messages.error(request, str(error))
        return self.render(
            request,
            "upkeep/storage.html",
            kinds=sizes.by_kind(),
            threads=sizes.largest_threads(),
            archived=Conversation.objects.exclude(archive="").count(),
            jobs=[(job.label, runs.last(job)) for job in Run.Job],
            **asked,
        )
