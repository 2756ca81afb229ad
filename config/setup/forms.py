"""The forms of the checklist. One with a `test` method gets a button that tries its values unsaved."""

import base64
import secrets
from io import BytesIO
from typing import Any
from urllib.parse import quote
from zoneinfo import available_timezones

from babel.numbers import list_currencies
from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.core import mail
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import Image

from agent.ports.shop import Unavailable
from config.errors import Fault
from config.settings.environment import env
from config.setup.fields import Address, Line, Secret, SettingsForm, Switch

LOGO_PIXELS, MAX_LOGO_BYTES = 128, 5 * 2**20
SHOPIFY, WOOCOMMERCE = "STILLHERE_SHOPIFY_URL", "STILLHERE_WOOCOMMERCE_URL"


def _zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime"})]


class Look(SettingsForm):
    STILLHERE_SHOP_NAME = Line(_("Name"), max_length=80, required=True)
    STILLHERE_COLOUR = Line(_("Colour"), widget=forms.ColorInput)
    logo = forms.ImageField(
        label=_("Logo"), required=False, help_text=_("A square PNG or JPEG of up to 5 MB.")
    )
    STILLHERE_GREETING = Line(_("Greeting"), _("Shown under the heading of an empty chat."), max_length=300)
    STILLHERE_CURRENCY = Line(_("Currency"), _("Its code, such as USD or EUR."), max_length=3, required=True)
    STILLHERE_TIME_ZONE = forms.ChoiceField(label=_("Time zone"), choices=_zones)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial["STILLHERE_COLOUR"] = settings.STILLHERE_COLOUR or "#4a46d6"
        if env.is_given("STILLHERE_LOGO"):
            self.lock("logo", by="STILLHERE_LOGO")

    def adjust(self) -> None:
        if (code := self.changes.get("STILLHERE_CURRENCY", "USD").upper()) not in list_currencies():
            self.add_error("STILLHERE_CURRENCY", gettext("There is no currency %s.") % code)
        upload = self.cleaned_data.get("logo")
        if upload and upload.size > MAX_LOGO_BYTES:
            self.add_error("logo", self.fields["logo"].help_text)
        elif upload:
            try:
                with Image.open(upload) as image:
                    image.thumbnail((LOGO_PIXELS, LOGO_PIXELS))
                    image.convert("RGBA").save(png := BytesIO(), "PNG")
            except OSError:  # it is cut short, which the field does not notice
                self.add_error("logo", self.fields["logo"].error_messages["invalid_image"])
                return
            self.changes["STILLHERE_LOGO"] = (
                f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
            )
        elif "forget-logo" in self.data:
            self.changes["STILLHERE_LOGO"] = ""


class Store(SettingsForm):
    STILLHERE_SHOP = forms.ChoiceField(
        label=_("Where your orders are"),
        choices=[("shopify", "Shopify"), ("woocommerce", "WooCommerce"), ("builtin", _("In files"))],
        widget=forms.RadioSelect,
    )
    STILLHERE_SHOPIFY_URL = Address(_("Store address"), _("The one that ends in myshopify.com."))
    STILLHERE_SHOPIFY_CLIENT_ID = Line(_("Client ID"))
    STILLHERE_SHOPIFY_CLIENT_SECRET = Secret(_("Client secret"), to=SHOPIFY)
    STILLHERE_SHOPIFY_TOKEN = Secret(_("Admin API token"), _("Only for an app made before 2026."), to=SHOPIFY)
    STILLHERE_WOOCOMMERCE_URL = Address(_("Site address"))
    STILLHERE_WOOCOMMERCE_KEY = Secret(_("Consumer key"), to=WOOCOMMERCE)
    STILLHERE_WOOCOMMERCE_SECRET = Secret(_("Consumer secret"), to=WOOCOMMERCE)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if settings.STILLHERE_SHOP in ("remote", "off"):
            self.lock(
                "STILLHERE_SHOP", by="STILLHERE_SHOP_URL" if settings.STILLHERE_SHOP_URL else "STILLHERE_SHOP"
            )
            self.initial["STILLHERE_SHOP"] = ""

    @property
    def is_another(self) -> bool:
        return "STILLHERE_SHOP" in self.changes or self.has_moved(SHOPIFY) or self.has_moved(WOOCOMMERCE)

    def adjust(self) -> None:
        if self.is_another:
            self.changes["STILLHERE_REVIEW_ALL"] = ""  # so a new store begins with everything reviewed

    def test(self, operator: User) -> str:
        from shop.stores.connection import connected  # it loads the importer

        try:
            return (
                platform.check() if (platform := connected(self.values)) else gettext("No store is chosen.")
            )
        except Unavailable as error:
            raise Fault(str(error), "") from None


class Rules(SettingsForm):
    STILLHERE_REVIEW_ALL = Switch(
        _("Every change to an order needs an operator"),
        _("Have this on until you have seen a few requests go right. With files, it begins off."),
    )
    STILLHERE_DELIVERY_DAYS = forms.IntegerField(
        label=_("Days from sending to delivery"),
        help_text=_(
            "For a parcel whose delivery no carrier reports. When one counts as late is set under Rules."
        ),
        min_value=0,
        max_value=365,
    )
    STILLHERE_RETURN_INSTRUCTIONS = Line(
        _("How to send an item back"), _("If you fill this in, a refund waits until the parcel is back.")
    )
    STILLHERE_HOURS = Line(_("Business hours"), _("Like Mon-Fri 9:00-17:30, Sat 10-14. Empty is always."))
    STILLHERE_REPLY_HOURS = forms.IntegerField(
        label=_("Hours within which your team answers"), min_value=1, max_value=720
    )


class Mail(SettingsForm):
    STILLHERE_FROM_EMAIL = Line(
        _("Your support address"), _("Mail is sent from it, and customers answer to it.")
    )
    smtp = Line(
        _("Outgoing server (SMTP)"), _("Like smtp.example.com:587. For one with no TLS, begin with smtp://")
    )
    imap = Line(
        _("Incoming server (IMAP)"),
        _("Like imap.example.com. With one, unread mail in that mailbox is answered, and marked as read."),
    )
    user = Line(_("User name"))
    password = Secret(_("Password"), _("Type it again whenever you change a server or the user name."))
    STILLHERE_MAIL_DRAFTS = Switch(
        _("Drafts only"), _("The assistant's emails wait for an operator to send them.")
    )

    SERVERS = {"smtp": "EMAIL_URL", "imap": "STILLHERE_IMAP_URL"}

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for name in ("smtp", "imap", "user"):
            self.initial[name] = self.stored.get(f"mail {name}", "")
        for name, variable in self.SERVERS.items():
            if env.is_given(variable):
                self.lock(name, by=variable)
        if env.is_given("STILLHERE_IMAP_OAUTH"):
            self.lock("imap", by="STILLHERE_IMAP_OAUTH")

    def adjust(self) -> None:
        given = {name: self.cleaned_data.get(name, "") for name in ("smtp", "imap", "user", "password")}
        if not {*given} & {*self.changed_data}:
            return
        if given["user"] and not given["password"]:
            self.add_error("password", self.fields["password"].help_text)
        login = f"{quote(given['user'], safe='')}:{quote(given['password'], safe='')}@" * bool(given["user"])
        for name, variable in self.SERVERS.items():
            self.changes[variable] = given[name] and _mail_url(name, login, given[name])
        self.changes |= {f"mail {name}": given[name] for name in ("smtp", "imap", "user")}

    def test(self, operator: User) -> str:
        from config import connections

        values, to = self.values, operator.email or self.values.DEFAULT_FROM_EMAIL
        if not values.EMAIL_HOST:
            raise Fault(gettext("Name an outgoing server first."), "")
        server = {
            "host": values.EMAIL_HOST,
            "port": values.EMAIL_PORT,
            "username": values.EMAIL_HOST_USER or "",
        }
        server |= {"password": values.EMAIL_HOST_PASSWORD or "", "use_tls": values.EMAIL_USE_TLS}
        try:
            backend = mail.get_connection(values.EMAIL_BACKEND, use_ssl=values.EMAIL_USE_SSL, **server)
            text, headers = gettext("Stillhere can send mail."), {"Auto-Submitted": "auto-generated"}
            mail.EmailMessage(
                text, text, values.DEFAULT_FROM_EMAIL, [to], connection=backend, headers=headers
            ).send()
        except (OSError, ValueError) as error:
            raise Fault(gettext("The outgoing server failed: %s") % error, "") from None
        sent = gettext("A test message is on its way to %s.") % to
        return f"{sent} IMAP: {connections.mailbox(values)}." if values.STILLHERE_IMAP_URL else sent


def _mail_url(kind: str, login: str, server: str) -> str:
    """With TLS, in the way that is usual on that port, unless a scheme is typed."""
    scheme, _, place = server.rpartition("://")
    port = place.partition("/")[0].partition(":")[2]
    if kind == "smtp":
        return f"{scheme or 'smtp+tls'}://{login}{place}{'' if port else ':587'}"
    return f"{scheme or ('imap+tls' if port == '143' else 'imaps')}://{login}{place}"


class Model(SettingsForm):
    STILLHERE_MODEL = Line(_("Model"), _("Its name. With none, the assistant understands on this server."))
    OPENAI_BASE_URL = Address(_("Server"), _("Any that is compatible with OpenAI's. Empty is OpenAI's own."))
    OPENAI_API_KEY = Secret(_("API key"), to="OPENAI_BASE_URL")

    def test(self, operator: User) -> str:
        from config import diagnosis  # it loads LangChain

        return f"{diagnosis.model(self.values)}."


class Widget(SettingsForm):
    STILLHERE_WIDGET_ORIGINS = Line(
        _("Sites that may show it"), _("Like https://example.com, https://www.example.com.")
    )
    new_secret = Switch(
        _("Make a secret for signed-in customers"),
        _("It is shown once, inside the lines to paste. It replaces any earlier one."),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if env.is_given("STILLHERE_IDENTITY_SECRET"):
            self.lock("new_secret", by="STILLHERE_IDENTITY_SECRET")

    def adjust(self) -> None:
        if self.cleaned_data.get("new_secret"):
            self.changes["STILLHERE_IDENTITY_SECRET"] = secrets.token_hex(32)


class Live(SettingsForm):
    STILLHERE_DEMO = Switch(_("Show the demo"), _("Its orders, products and articles are made up."))
