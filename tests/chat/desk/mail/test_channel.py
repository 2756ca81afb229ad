"""Customers who write by email, with the test standing in for the worker and the mail server."""

import re
from email import message_from_bytes, policy

import pytest

from chat.desk import channels
from chat.desk.mail import incoming, reading
from chat.desk.models import Timer
from chat.models import Conversation, Event
from chat.runtime import inbox, runner
from chat.upkeep.storage import customers, erasure
from tests.chat.console.client import fire
from tests.chat.desk.mail.writing import ANN, a_mail, a_reply, text_of
from tests.chat.in_process import Operator, refunds
from tests.chat.web.attachments.samples import PDF, picture

REFUND = "Hello,\n\nI'd like a refund for order 1044, the mug arrived broken.\n\nThanks,\nAnn"
texted = []


def send_text(conversation, address, events, key):
    texted.append((address, [event.text for event in events]))


def work():
    for key in set(inbox.pending().values_list("conversation", flat=True)):
        while runner.next_input(key):
            runner.advance(key)
    fire()


@pytest.fixture
def post(orders, mailoutbox, settings):
    """Delivers a mail, and gives those that it led to."""
    settings.DEFAULT_FROM_EMAIL = "Shop <help@shop.example.com>"

    def deliver(mail=None):
        mailoutbox.clear()
        if mail is not None:
            incoming.receive(mail if isinstance(mail, bytes) else mail.as_bytes())
        work()
        return [message_from_bytes(one.message().as_bytes(), policy=policy.default) for one in mailoutbox]

    return deliver


@pytest.fixture
def desk(database):
    return Operator("ida", ["view_conversation", "reply_conversation"])


def only():
    conversation = Conversation.objects.get()
    conversation.id = str(conversation.id)
    return conversation


def test_a_refund_takes_one_threaded_letter_for_each_mail(post):
    first = a_mail(REFUND, subject="Broken mug")

    [question] = post(first)
    assert post(first) == []
    [outcome] = post(yes := a_reply(question, "Yes please\n\nBest,\nAnn"))

    assert (question["To"], question["Subject"], question["In-Reply-To"]) == (
        ANN,
        "Re: Broken mug",
        first["Message-ID"],
    )
    assert "Shall I go ahead?" in text_of(question) and "  - Yes, go ahead" in text_of(question)
    assert outcome["References"].split() == [first["Message-ID"], question["Message-ID"], yes["Message-ID"]]
    assert outcome["Auto-Submitted"] == "auto-replied" and "I'll email you when" in text_of(outcome)
    assert refunds() == [("1044", "30.00")]


def test_a_forged_sender_can_confirm_nothing(post, agent):
    first = a_mail(REFUND)
    [question] = post(first)
    prepared = agent.does(only(), "errand", order="1044", errand="refund.refund", **{"line-1": 1})

    letters = post(a_mail("yes", In_Reply_To=first["Message-ID"]))
    letters += post(
        a_mail("yes", subject=question["Subject"], In_Reply_To=f"<sh-{'0' * 32}@shop.example.com>")
    )
    letters += post(a_mail(f"{REFUND}\n\nYes, go ahead"))

    assert (refunds(), prepared.status_code, {letter["To"] for letter in letters}) == ([], 422, {ANN})


def test_our_secret_is_good_only_from_the_address_that_it_went_to(post):
    [question] = post(a_mail(REFUND))

    [answer] = post(a_reply(question, "yes", sender="eve@example.com"))

    assert refunds() == [] and "30.00" not in text_of(answer) and Conversation.objects.count() == 2


def test_the_quoted_reference_does_when_a_provider_has_replaced_our_id(post):
    [question] = post(a_mail(REFUND))

    post(a_reply(question, "yes", In_Reply_To="<other@provider.example>", References=""))

    assert refunds() == [("1044", "30.00")]


@pytest.mark.parametrize("is_marked", [True, False])
def test_our_own_words_are_never_their_yes(post, desk, is_marked):
    [question] = post(a_mail(REFUND))
    echo = (
        a_reply(question, "") if is_marked else a_mail(text_of(question), In_Reply_To=question["Message-ID"])
    )

    assert (post(echo), refunds(), desk.status_of(only())) == ([], [], "waiting")


def test_a_yes_belongs_to_the_letter_that_it_answers(post):
    [first] = post(a_mail(REFUND))
    [second] = post(a_reply(first, "Sorry, I meant order 1045"))

    post(a_reply(first, "yes"))

    assert "Teapot" in text_of(second) and refunds() == []


@pytest.mark.parametrize("headers", [{"sender": "bob@example.com"}, {"Reply_To": "bob@example.com"}])
def test_another_address_sees_an_order_only_with_the_code_from_the_orders_own(post, headers):
    code, question = post(a_mail("Where is order 1043? It was placed with ann@example.com", **headers))
    assert (code["To"], question["To"]) == (ANN, "bob@example.com") and "Headphones" not in text_of(question)

    [answer] = post(a_reply(question, re.search(r"\d{6}", text_of(code))[0], sender="bob@example.com"))

    assert "Headphones" in text_of(answer)


def test_the_link_leads_on_into_the_chat_and_the_letters_stop(post, client):
    [question] = post(a_mail(REFUND))
    id, key = re.search(r"#conversation=(.+)&key=(\S+)", text_of(question)).groups()
    client.get("/")

    assert client.post("/api/v1/session", {"key": key}, "application/json").json()["current"] == id
    client.post(f"/api/v1/conversations/{id}/messages", {"client_id": "1", "text": "yes"}, "application/json")

    assert (post(), refunds()) == ([], [("1044", "30.00")])


def test_an_answer_that_was_mailed_from_the_chat_can_be_replied_to(post, customer, desk):
    customer.says("Where is order 1043? I'm ann@example.com")
    desk.replies(customer, "Shall we send another?")
    Timer.objects.filter(kind=Timer.Kind.TELL_CUSTOMER).update(due_at="2020-01-01T00:00Z")
    [letter] = post()

    post(a_reply(letter, "Please do"))

    assert customer.bubbles()[-1] == ("customer", "Please do") and only().identity == {}


def test_an_operators_reply_is_mailed_with_its_file(post, desk):
    post(a_mail("I want to talk to a person"))
    file = desk.http.post(f"/inbox/{only().id}/attachments", files={"file": ("label.pdf", PDF)}).json()
    desk.replies(only(), "Here is your label", files=[file["id"]])

    [letter] = post()

    assert "Here is your label" in text_of(letter) and letter["Auto-Submitted"] is None
    assert [(part.get_filename(), part.get_content()) for part in letter.iter_attachments()] == [
        ("label.pdf", PDF)
    ]


def test_with_drafts_only_nothing_leaves_until_an_operator_sends_it(post, settings, agent, desk):
    settings.STILLHERE_MAIL_DRAFTS = True
    assert (post(a_mail(REFUND)), desk.status_of(only())) == ([], "waiting")
    assert "Draft, not sent" in agent.reads(f"chat/conversation/{only().id}/change/")

    for _ in range(2):
        agent.does(only(), "send_drafts")
    [question] = post()
    assert post(a_reply(question, "yes")) == []
    agent.does(only(), "reply", text="Refunded!")

    [letter] = post()
    assert (
        "Refunded!" in text_of(letter)
        and "issued" not in text_of(letter)
        and refunds() == [("1044", "30.00")]
    )


def test_automatic_mail_gets_no_answer_and_a_bounce_calls_the_team(post, desk):
    [question] = post(a_mail(REFUND))

    assert post(a_reply(question, "yes", Auto_Submitted="auto-replied")) == []
    assert (refunds(), desk.listed(status="waiting")) == ([], [])
    assert (
        post(a_mail(f"No such user\n\n{question}", sender="MAILER-DAEMON@example.com", Return_Path="<>"))
        == []
    )
    assert desk.listed(status="waiting") == [only().id]
    assert post(a_mail("Refund order 1045", List_Id="<news.example.com>")) == []
    assert len(desk.listed(status="resolved", tag="automatic")) == 1


def test_a_loop_is_capped(post, desk, monkeypatch):
    monkeypatch.setattr(incoming, "ANSWERED_A_DAY", 3)

    answers = [len(post(a_mail(f"Thank you, your ticket is T-{n}"))) for n in range(5)]

    assert answers == [1, 1, 1, 0, 0] and len(desk.listed(status="waiting")) == 2


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (a_mail("word " * 2000).as_bytes(), "over 8,000 characters"),
        (a_mail("x" * 2**21).as_bytes(), "limit is 1"),
        (b"From: ann@example.com\nContent-Type: multipart/mixed; boundary=x\n\nno parts", "damaged"),
        (b"\x00\xff\xfe not a mail", "no address"),
    ],
    ids=["long", "large", "damaged", "garbage"],
)
def test_what_cannot_be_read_goes_to_the_team_whole(post, desk, agent, monkeypatch, raw, reason):
    monkeypatch.setattr(reading, "MAX_BYTES", 2**20)

    assert post(raw) == post(raw) == []

    assert desk.status_of(only()) == "waiting" and reason in agent.reads(
        f"chat/conversation/{only().id}/change/"
    )
    assert agent.get(Event.objects.get().data["mail"]["file"]).content == raw


def test_a_photo_is_kept_a_logo_is_not_and_another_file_calls_the_team(post, desk):
    mail = a_mail(REFUND)
    mail.add_related(picture(), "image", "png", cid="<logo>", disposition="inline")
    mail.add_attachment(picture(), "image", "png", filename="mug.png")
    mail.add_attachment(b"PK", "application", "zip", filename="more.zip")

    [question] = post(mail)

    data = Event.objects.get(author="customer").data
    assert [file["name"] for file in data["files"]] == ["mug.png"] and "more.zip" in data["mail"]["problem"]
    assert "Shall I go ahead?" in text_of(question) and desk.status_of(only()) == "waiting"


def test_a_forward_gives_its_order_number_and_none_of_its_words(post):
    forwarded = (
        "---------- Forwarded message ---------\nFrom: Shop\n\nTo cancel your order #1043, write to us."
    )

    [answer] = post(a_mail(f"Where is my parcel?\n\n{forwarded}", subject="Fwd: Thank you for shopping"))

    assert "1043" in text_of(answer) and [case.flow for case in only().cases.all()] == ["order_status"]


def test_a_subject_stays_text(post):
    subject = b"=?utf-8?q?Hi=0D=0ABcc:_eve@example.com_=3D=3Futf-8=3Fq=3F=3D0A=3F=3D?="
    raw = b"From: ann@example.com\nSubject: %s\n\nhello" % subject

    [answer] = post(raw)

    assert answer["Bcc"] is None and "\n" not in answer["Subject"] and "eve@example.com" in answer["Subject"]


def test_erasure_finds_a_conversation_by_its_sender(post):
    post(a_mail("Do you ship to Norway?", sender="eve@example.com"))

    erasure.erase(customers.find("eve@example.com"))

    assert only().erased and not only().mails.exists()


def test_a_third_channel_is_one_function_and_two_calls(orders, settings):
    settings.STILLHERE_CHANNELS = {"sms": f"{__name__}.send_text"}
    conversation = channels.open_conversation("sms", "+15550100")

    inbox.accept_message(conversation.pk, inbox.Message("1", "I want a refund", channel="sms"))
    work()

    assert texted == [("+15550100", ["What is your order number?"])]
