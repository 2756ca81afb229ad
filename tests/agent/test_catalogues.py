"""A third fixed language, with no model."""

from io import BytesIO, StringIO

import pytest
from babel.messages.pofile import read_po, write_po
from django.core.management import call_command

from agent.flows.messages import YES
from agent.flows.refund import replies
from agent.phrasebook.catalogues import BadCatalogue, load_catalogues
from agent.wording import Reply
from tests.agent.talk import Customer

GERMAN = {
    "I'd like a refund": "Ich möchte eine Erstattung",
    "Which order is it about?": "Um welche Bestellung geht es?",
    replies.SHALL_I.en: "Ich kann {amount} für {items} aus Bestellung {order} erstatten. Soll ich?",
    YES.en: "Ja, gern",
}


@pytest.fixture
def translated(tmp_path):
    def write(entries):
        call_command("catalogue", "de", stdout=(template := StringIO()))
        catalogue = read_po(BytesIO(template.getvalue().encode()))
        for english, words in entries.items():
            catalogue[english].string = words
        with (tmp_path / "de.po").open("wb") as file:
            write_po(file, catalogue)
        return [str(tmp_path / "de.po")]

    return write


def test_a_refund_goes_through_in_it_and_what_is_not_translated_is_said_in_english(shop, translated):
    ann = Customer(shop, signed_email="ann@example.com", catalogues=load_catalogues(translated(GERMAN)))

    assert ann.says("ich möchte bitte eine Erstattung für die Bestellung") == "Um welche Bestellung geht es?"
    assert ann.says("1046") == "What is the reason for the refund?"
    assert ann.says("es ist zu klein").startswith("Ich kann 20,00\xa0$ für T-shirt")
    assert (ann.last["tongue"], ann.last["choices"][0]) == ("de", "Ja, gern")
    ann.says("Ja, gern")

    assert shop.refunds == [("1046", 20)]
    assert "tongue" not in (ann.says("where is my order 1043?") and ann.last)


def test_another_language_is_not_taken_for_it(shop, translated):
    ann = Customer(shop, catalogues=load_catalogues(translated(GERMAN)))

    assert "talk to a person" in ann.says("Hola, quiero saber dónde está mi pedido")


@pytest.mark.parametrize("words", ["Ich kann {betrag} erstatten", "{amount.__class__} {items} {order}"])
def test_a_translation_with_other_placeholders_is_refused(translated, words):
    with pytest.raises(BadCatalogue, match="other placeholders"):
        load_catalogues(translated({replies.SHALL_I.en: words}))


def test_a_reply_needs_no_chinese():
    assert Reply("Hello {name}")(name="Ann") == {"en": "Hello Ann", "zh": "Hello Ann"}
