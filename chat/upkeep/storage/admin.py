"""The storage page: sizes, jobs, and exporting or erasing a customer."""

from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from agent.text import clean
from chat.console.base import SinglePage, require
from chat.models import Conversation
from chat.upkeep.storage import customers, runs, sizes
from chat.upkeep.storage.models import Run
from chat.web.access import MAX_EMAIL


@admin.register(Run)
class StorageAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        asked: dict[str, Any] = {}
        if request.method == "POST":
            require(request, "storage.erase_customer")
            from chat.upkeep.storage import erasure, exports  # they load LangGraph

            who = clean(request.POST.get("who", ""))[:MAX_EMAIL]
            try:
                customer = customers.find(who)
                if "export" in request.POST:
                    saved_as = {"Content-Disposition": 'attachment; filename="customer.json"'}
                    return HttpResponse(exports.export(customer), "application/json", headers=saved_as)
                asked = {"who": who, "preview": erasure.preview(customer)}
                if "confirmed" in request.POST:
                    run = erasure.erase(customer, cast(User, request.user))
                    messages.success(request, _("The customer's data has been erased."))
                    for line in [*asked["preview"].in_progress, *run.problems]:
                        messages.warning(request, line)
                    return redirect(request.path)
            except (customers.NoSuchCustomer, runs.JobRunning) as error:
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
