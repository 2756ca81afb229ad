from decimal import Decimal
from urllib.parse import urlencode

from babel.numbers import format_currency
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language, gettext

from shop.models import Order

LINK = '<a class="text-primary-600 dark:text-primary-500" href="{}">{}</a>'


def money(amount: Decimal, currency: str) -> str:
    return format_currency(amount, currency, locale="zh" if get_language() == "zh-hans" else "en")


def order_link(order: Order) -> str:
    label = gettext("%(number)s (demo)") % {"number": order.number} if order.demo else order.number
    return format_html(LINK, reverse("admin:shop_order_change", args=[order.pk]), label)


def cases_link(order: Order) -> str:
    # By address, since the shop does not import the chat.
    url = f"{reverse('admin:index')}chat/case/?{urlencode({'q': order.number})}"
    return format_html(LINK, url, gettext("Cases"))
