import pytest

from agent.phrasebook import claims_an_effect, languages, plain_answer
from agent.phrasebook.figures import figures_in
from tests.agent.talk import Operator
from tests.model_server import Reply, calls

# The customer's request, the confirmation in their language, and their yes.
TALKS = {
    "es": (
        "quiero devolver la camiseta",
        "Puedo reembolsar 20,00 $ por T-shirt del pedido 1046. ¿Sigo?",
        "¡Sí, por favor!",
    ),
    "de": (
        "ich möchte das Hemd zurückgeben",
        "Ich kann 20,00 $ für T-shirt aus Bestellung 1046 erstatten. Soll ich?",
        "ja bitte",
    ),
    "ja": (
        "シャツを返品したいです",
        "注文1046のT-shirtについて$20.00を返金できます。進めてよろしいですか？",
        "はい、お願いします。",
    ),
    "ar": (
        "أريد إرجاع القميص",
        "يمكنني استرداد ٢٠٫٠٠ $ مقابل T-shirt من الطلب ١٠٤٦. هل أتابع؟",
        "نعم، من فضلك",
    ),
}


def asks_for_a_refund(ann, server, code, words=None):
    text, translation, _ = TALKS.get(code, ("nataka kurudisha shati", "", ""))
    start = {"order": "1046", "reason": text, "request": "I want to return the T-shirt"}
    server.will(calls(foreign={"code": code}, start_refund=start), Reply(f"[1] {words or translation}"))
    return ann.says(text)


@pytest.mark.parametrize("code", TALKS)
def test_a_refund_is_confirmed_in_the_customers_language_by_a_yes_that_code_reads(ann, server, shop, code):
    assert asks_for_a_refund(ann, server, code) == TALKS[code][1]
    assert ann.last["original"].startswith("I can refund $20.00") and ann.last["tongue"] == code
    assert ann.last["choices"] == languages()[code]["buttons"][:2]

    ann.says(TALKS[code][2])

    assert shop.refunds == [("1046", 20)] and [bool(one.tools) for one in server.requests] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("text", ["sí, pero solo la mitad", "¿sí?", "si llega mañana", "sí 10", "sí no"])
def test_a_model_cannot_make_a_yes_of_anything_more(ann, server, shop, text):
    asks_for_a_refund(ann, server, "es")
    server.will(calls(confirm={}))

    ann.says(text)

    assert ann.case.asking == "confirm" and shop.refunds == []


@pytest.mark.parametrize(
    "lie",
    [
        "Puedo reembolsar 200,00 $ por T-shirt del pedido 1046. ¿Sigo?",
        "Ya he reembolsado 20,00 $ del pedido 1046. ¿Sigo?",
        "Puedo reembolsar 20,00 $ del pedido 1046, y darle un cupón. ¿Sigo?",
        "Puedo reembolsar el pedido 1046. ¿Sigo?",
    ],
)
def test_a_false_translation_gives_way_to_the_fixed_sentence(ann, server, drafts, lie):
    assert asks_for_a_refund(ann, server, "es", lie).startswith("I can refund $20.00") and not drafts


def test_a_model_cannot_swap_the_buttons(ann, server):
    swapped = "\n[button] Yes, go ahead = No, gracias\n[button] No, don't = Sí, adelante"

    asks_for_a_refund(ann, server, "es", TALKS["es"][1] + swapped)

    assert ann.last["choices"] == ["Sí, adelante", "No, gracias"]


def test_other_buttons_and_an_operators_decision_are_translated_too(ann, server):
    words = "[1] ¿Cuál es el motivo?\n[button] It arrived damaged = Llegó dañado"
    server.will(calls(foreign={"code": "es"}, start_refund={"order": "1042"}), Reply(words))
    ann.says("quiero devolver la lámpara")
    assert "Llegó dañado" in ann.last["choices"]
    server.will(calls(give={"name": "reason", "text": "Llegó dañado"}))
    ann.says("Llegó dañado", "Sí, adelante")
    server.will(Reply("[1] Lo siento: no aprobaron la solicitud."))

    assert Operator(ann).rejects() == "Lo siento: no aprobaron la solicitud."
    assert ann.last["choices"] == ["Hablar con una persona"]
    ann.says("Hablar con una persona")
    assert ann.turn.wants_person


def test_in_a_language_that_code_does_not_know_the_original_is_shown_and_the_button_confirms(
    ann, server, shop, drafts
):
    asks_for_a_refund(ann, server, "sw", "Pole sana. Naweza kurudisha $20.00 kwa agizo 1046. Niendelee?")
    assert ann.last["original"].startswith("I can refund $20.00") and not drafts

    ann.says(ann.last["choices"][0])

    assert shop.refunds == [("1046", 20)]


def test_plain_english_cannot_be_called_foreign_and_a_customer_can_come_back_to_it(ann, server):
    server.will(calls(foreign={"code": "sw"}, smalltalk={"kind": "greeting"}))
    ann.says("hello, can you help me?")
    assert not ann.saved.get("tongue")

    asks_for_a_refund(ann, server, "es")
    server.will(calls(foreign={"code": "en"}, why={}))
    ann.says("sorry, why do you ask?")

    assert ann.last["choices"] == ["Yes, go ahead", "No, don't"] and "original" not in ann.last


@pytest.mark.parametrize("code", [code for code, book in languages().items() if "buttons" in book])
def test_each_languages_own_buttons_are_read_as_they_are_meant(code):
    assert [plain_answer(label, code) for label in languages()[code]["buttons"]] == ["yes", "no", None]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("I've cancelled it.", True),
        ("No worries, your refund has been issued.", True),
        ("Ich habe den Betrag erstattet.", True),
        ("返金しました。", True),
        ("تم إلغاء الطلب.", True),
        ("Nothing has been changed.", False),
        ("You can ask for a refund within 30 days.", False),
    ],
)
def test_a_claim_of_an_effect(text, claims):
    assert claims_an_effect(text) == claims


def test_figures_are_the_same_however_a_language_writes_them():
    assert figures_in("€1,299.50") == figures_in("1.299,50 €") == figures_in("1 299,50 €") == {"1299.5", "€"}
    assert figures_in("ZX99 or #W123") == {"zx99", "w123"}
