import re

from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.chat.console.client import page_of
from tests.chat.in_process import Customer
from tests.shop.records import an_order, store


def lists():
    names = (
        f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist" for model in admin.site._registry
    )
    return [reverse(name) for name in names]


def queries_for(operator, paths):
    counts = {}
    for path in paths:
        with CaptureQueriesContext(connection) as queries:
            operator.reads(path)
        counts[path] = len(queries)
    return counts


def test_no_page_makes_more_queries_for_more_rows(customer, supervisor):
    supervisor.user.is_superuser = True
    supervisor.user.save()
    customer.requests_refund("1044")
    customer.requests_refund()
    paths = [
        *(url.removeprefix("/admin/") for url in lists() if supervisor.get(url).status_code == 200),
        page_of(customer),
        f"chat/conversation/{customer.id}/change/",
    ]
    few = queries_for(supervisor, paths)

    for number in ("2001", "2002", "2003"):
        store([an_order(number)])
        other = Customer()
        other.requests_refund(number)
        supervisor.does(other, "take_over")
        supervisor.does(customer, "note", text=number)
    supervisor.decides(other, "approve")
    other.waits()

    assert queries_for(supervisor, paths) == few


def test_every_list_is_in_the_navigation_and_opens_in_both_languages(customer, supervisor, settings):
    supervisor.user.is_superuser = True
    supervisor.user.save()
    customer.requests_refund()
    settings.STILLHERE_HAS_STORE = True
    navigation = supervisor.reads("chat/approval/")
    settings.STILLHERE_HAS_STORE = False
    navigation += supervisor.reads("chat/approval/")

    for url in lists():
        assert f'href="{url}"' in navigation
        page = supervisor.get(url, headers={"Accept-Language": "zh-CN"}, follow=True)
        assert re.search(r"<title>[^<]*[一-鿿]", page.text), url


def test_the_consoles_catalogue_is_whole_and_compiled():
    folder = settings.LOCALE_PATHS[0] / "zh_Hans/LC_MESSAGES"
    with (folder / "django.po").open("rb") as source, (folder / "django.mo").open("rb") as compiled:
        written, loaded = (
            [m.string for m in read(file) if m.id] for read, file in [(read_po, source), (read_mo, compiled)]
        )

    assert all(written) and len(written) == len(loaded)
    assert {text for text in written if isinstance(text, str)} <= set(map(str, loaded))


def test_the_first_page_offers_only_what_the_operator_may_open(viewer):
    offered = re.findall(r'<a href="/admin/([^"]+)">\s*<span class="material', viewer.reads(""))

    assert "chat/approval/" in offered and "auth/user/" not in offered
    assert {viewer.get(f"/admin/{path}").status_code for path in offered} == {200}
