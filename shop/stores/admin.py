"""The list of what staff must do in the store."""

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Q
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from shop.admin.worklists import OpenFilter, Worklist, status_cell
from shop.stores.models import Task


def mark_done(task: Task, operator: User) -> bool:
    from shop.stores import attempts  # it loads the importer

    return attempts.mark_done(task, operator)


@admin.register(Task)
class TaskAdmin(Worklist):
    open_rows = Q(done_at__isnull=True)
    mark = staticmethod(mark_done)
    permission = "stores.do_task"
    button_label = _("Mark done")
    explanation = _("Customers have agreed to these, and the store would not let Stillhere finish them.")
    list_display = ["in_the_store", "what", "why", "issued_at", "status"]
    list_filter = [OpenFilter]
    list_select_related = ["done_by"]
    search_fields = ["order"]

    @display(description=_("order"), ordering="order")
    def in_the_store(self, task: Task) -> str:
        return format_html(
            '<a class="link" href="{}" target="_blank" rel="noopener">{}</a>', task.url, task.order
        )

    @display(description=_("to do"), header=True)
    def what(self, task: Task) -> list[str]:
        return [task.get_kind_display(), task.details]

    @display(description=_("status"))
    def status(self, task: Task) -> str:
        return status_cell(gettext("Done") if task.done_at else gettext("To do"), task.done_at, task.done_by)
