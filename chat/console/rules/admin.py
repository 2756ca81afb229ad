"""The page on which the owner changes the rules."""

from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from pydantic import BaseModel

from chat.console.base import SinglePage, require
from chat.console.display import worded
from chat.console.rules import values
from chat.console.rules.forms import RulesForm, label_of
from chat.console.rules.models import Tuning

SHOWN_CHANGES = 10


@admin.register(Tuning)
class TuningAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        is_saving, sections = request.method == "POST", values.sections()
        if is_saving:
            require(request, "tuning.change_tuning")
        if (section := request.GET.get("of", values.POLICY)) not in sections:
            raise Http404
        model = sections[section][1]
        form = RulesForm(model.model_validate(values.tuned(section)), request.POST if is_saving else None)
        if is_saving and (rules := model() if "reset" in request.POST else form.rules()):
            Tuning.objects.create(section=section, values=changed(rules), changed_by=cast(User, request.user))
            messages.success(request, _("Saved. Cases are judged by these rules from now on."))
            return redirect(request.get_full_path())
        changes = Tuning.objects.filter(section=section).select_related("changed_by").order_by("-pk")
        labels = {name: label_of(name, field) for name, field in model.model_fields.items()}
        return self.render(
            request,
            "console/rules/page.html",
            sections={name: worded(title()) for name, (title, _model) in sections.items()},
            section=section,
            form=form,
            changes=[
                (row, [labels.get(name, name) for name in row.values]) for row in changes[:SHOWN_CHANGES]
            ],
        )


def changed(rules: BaseModel) -> dict[str, Any]:
    """What is left as it was keeps following the settings and the code."""
    defaults = type(rules)()
    return rules.model_dump(
        mode="json", include={name for name, value in rules if value != getattr(defaults, name)}
    )
