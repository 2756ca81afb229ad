import re

from babel.messages.pofile import read_po
from django.conf import settings

from chat.web.page import catalogue

SCRIPTS = settings.STATICFILES_DIRS[0] / "web/js"
TEMPLATES = settings.TEMPLATES[0]["DIRS"][0] / "web"
WORDS = dict(re.findall(r'(\w+): gettext_noop\(\s*"(.*)"', (SCRIPTS / "words.js").read_text("utf-8")))


def test_the_page_sets_the_csrf_cookie_and_needs_no_database(client):
    response = client.get("/")

    assert response.status_code == 200
    assert list(response.cookies) == [settings.CSRF_COOKIE_NAME]


def test_the_shops_name_stays_text(client, settings):
    settings.STILLHERE_SHOP_NAME = "</script><b>Tea & Co"

    html = client.get("/").text

    assert "&lt;b&gt;Tea &amp; Co" in html
    assert "<b>" not in html


def test_a_real_shop_shows_nothing_of_the_demo(client, settings):
    settings.STILLHERE_DEMO = False

    assert "demo-orders" not in client.get("/").text


def test_the_compiled_catalogue_matches_its_source():
    with (settings.LOCALE_PATHS[0] / "zh_Hans/LC_MESSAGES/djangojs.po").open("rb") as file:
        source = {message.id: message.string for message in read_po(file) if message.id}

    assert catalogue("zh_Hans") == source


def test_every_word_is_translated_with_the_same_placeholders():
    def placeholders(text):
        return set(re.findall(r"\{\w+\}", text))

    translated = {english: placeholders(chinese) for english, chinese in catalogue("zh_Hans").items()}

    assert translated == {english: placeholders(english) for english in WORDS.values()}


def test_the_templates_name_only_words_that_exist():
    templates = "".join(template.read_text("utf-8") for template in TEMPLATES.iterdir())

    named = set(re.findall(r'data-(?:word|label|placeholder)="(\w+)"', templates))

    assert named and named <= WORDS.keys()
