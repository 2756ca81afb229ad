"""The checklist. Only a superuser can open it."""

from typing import Any, cast

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agent.ports.shop import Unavailable
from chat.console.base import SinglePage
from chat.console.rules import values as rules
from chat.desk import trials
from chat.web import access
from config.errors import Fault
from config.setup import forms, saved
from config.setup.fields import SettingsForm
from config.setup.models import Setting
from shop.knowledge.models import Article
from shop.models import Order, Product
from shop.stores import chores
from shop.stores.models import Chore

STEPS: dict[str, tuple[Any, list[type[SettingsForm]]]] = {
    "look": (_("Name and look"), [forms.Look]),
    "store": (_("Your store"), [forms.Store]),
    "articles": (_("Articles"), []),
    "rules": (_("Rules, mail and model"), [forms.Rules, forms.Mail, forms.Model]),
    "widget": (_("The chat on your site"), [forms.Widget]),
    "live": (_("Try it, and go live"), [forms.Live]),
}
OF_THE_SHOP = ("store", "articles", "live")


def steps() -> dict[str, Any]:
    is_off = settings.STILLHERE_SHOP == "off"
    return {name: title for name, (title, _forms) in STEPS.items() if not (is_off and name in OF_THE_SHOP)}


def done_steps() -> set[str]:
    done = set(Setting.objects.filter(name__in=STEPS).values_list("name", flat=True))
    has_orders = settings.STILLHERE_SHOP != "builtin" or Order.objects.filter(demo=False).exists()
    facts = {"store": has_orders, "articles": Article.objects.filter(demo=False).exists()}
    facts["live"] = "live" in done and not settings.STILLHERE_DEMO
    return {step for step in STEPS if facts.get(step, step in done)}


@admin.register(Setting)
class SetupAdmin(SinglePage):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(request.user.is_superuser)

    has_module_permission = has_view_permission

    def page(self, request: HttpRequest) -> HttpResponse:
        if (step := request.GET.get("step", "look")) not in steps():
            raise Http404
        shown: dict[str, Any] = {}
        for kind in STEPS[step][1]:
            name = kind.__name__.lower()
            is_sent = request.POST.get("form") == name
            form = shown[name] = kind(request.POST, request.FILES) if is_sent else kind()
            if is_sent and form.is_valid() and self.take(request, step, form):
                if not (secret := form.changes.get("STILLHERE_IDENTITY_SECRET")):
                    return redirect(f"{request.path}?step={step}")
                shown |= {name: kind(), "secret": secret}
        if "copy_pages" in request.POST:
            chores.ask_for(chores.ARTICLES)
            return redirect(f"{request.path}?step=articles")
        if "trial" in request.POST and (link := self.open_trial(request)):
            return redirect(link)
        names = list(steps())
        return self.render(
            request,
            f"setup/{step}.html",
            steps=steps(),
            step=step,
            done=done_steps(),
            following=next(iter(names[names.index(step) + 1 :]), None),
            **facts(),
            **shown,
        )

    def take(self, request: HttpRequest, step: str, form: Any) -> bool:
        """Whether it was saved. A store is saved only if it answers."""
        operator, is_a_test = cast(User, request.user), "test" in request.POST and hasattr(form, "test")
        is_a_store = step == "store" and form.values.STILLHERE_HAS_STORE
        try:
            form.result = form.test(operator) if is_a_test or is_a_store else ""
        except Fault as fault:
            form.add_error(None, f"{fault} {fault.cure}".strip())
        if is_a_test or form.errors:
            form.keep_secrets()
            return False
        is_another = is_a_store and form.is_another
        saved.save({**form.changes, step: "done"}, operator)
        if is_another:
            chores.start_afresh()
        messages.success(request, f"{gettext('Saved.')} {form.result}")
        return True

    def open_trial(self, request: HttpRequest) -> str | None:
        from config import ports  # it loads the understander's libraries

        try:
            order = ports.shop().order(request.POST["trial"].strip()[:100])
        except Unavailable as error:
            messages.error(request, str(error))
            return None
        if not (order and order["email"]):
            messages.error(request, gettext("There is no order with that number and an email address."))
            return None
        saved.save({"live": "done"}, cast(User, request.user))
        return f"/#conversation={trials.open_trial(access.visitor_of(request.session), order).pk}"


def facts() -> dict[str, Any]:
    return {
        "shop": settings.STILLHERE_SHOP,
        "has_store": settings.STILLHERE_HAS_STORE,
        "has_own_agent": bool(settings.STILLHERE_AGENT),
        "logo": settings.STILLHERE_LOGO,
        "public_url": settings.STILLHERE_PUBLIC_URL,
        "returns": rules.Returns(**rules.tuned(rules.POLICY)),
        "currency": settings.STILLHERE_CURRENCY,
        "chores": Chore.objects.in_bulk([*chores.EVERY, chores.ARTICLES]),
        "counts": {
            "orders": Order.objects.filter(demo=False).count,
            "products": Product.objects.filter(demo=False, listed=True).count,
            "articles": Article.objects.filter(demo=False).count,
        },
    }
