import pytest

from chat.desk.mail import reading
from chat.desk.mail.quotes import own_words
from tests.chat.desk.mail.writing import a_mail

OURS = "I can refund $129.00 for Headphones from order 1042. Shall I go ahead?"
LETTER = f"Hello,\n\n{OURS}\n\nTo choose, reply with one of these:\n  - Yes, go ahead\n  - No, don't"
QUOTED = "\n".join(f"> {line}" for line in LETTER.split("\n"))


@pytest.mark.parametrize(
    "form",
    [
        f"{{}}\n\nOn Mon, 2 Mar 2026 at 09:14, Example Shop <\nhelp@example.com> wrote:\n\n{QUOTED}",
        f"Am 02.03.2026 um 09:14 schrieb Shop <help@example.com>:\n{QUOTED}\n\n{{}}",
        f"{{}}\n\n________________________________\nFrom: Shop\nSent: Monday\nTo: Ann\n\n{LETTER}",
        f"{{}}\n\n-----Original Message-----\n{LETTER}",
        f"{{}}\n\n------------------ 原始邮件 ------------------\n发件人: Shop\n\n{LETTER}",
        f"{{}}\n\n在 2026-03-02 09:14:00，Shop 写道：\n{LETTER}",
        "{}\n\n" + LETTER.replace(" for ", "\nfor "),
        "Hi team,\n\n{}\n\nKind regards,\nAnn Lee\nExample Ltd | 555 010 0199",
        "{}\n\n-- \nAnn\nyes we can",
        "{}\n\nSent from my iPhone",
    ],
)
def test_only_the_customers_own_words_are_read(form):
    assert own_words(form.format("No, wait"), [OURS]) == "No, wait"
    assert "go ahead" not in own_words(form.format(""), [OURS])


@pytest.mark.parametrize(
    "words",
    [
        "Thanks",
        "Hello",
        "These two:\n- the mug\n- the lamp",
        "It broke.\nThanks\nPS the order is 1042",
        "Send it to:\n9 Elm Road\nAustin",
    ],
)
def test_what_only_looks_like_a_signature_stays(words):
    assert own_words(words, [OURS]) == words


def test_html_is_read_as_its_words_and_its_quote_is_left_out():
    html = (
        "<style>p{color:red}</style><div>It&rsquo;s <b>broken</b> &amp; <a href='https://x.example'>wet</a></div>"
        "<img src='https://tracker.example/pixel'><div style='display:none'>yes</div>"
        "<div>On Monday Shop wrote:</div><blockquote><p>Yes, go ahead</p></blockquote>"
    )

    assert own_words(reading.read(a_mail(html, subtype="html").as_bytes()).text, []) == "It’s broken & wet"


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("我要退款，鎔", "gbk", "gb2312"),
        ("It’s 20 €", "cp1252", "iso-8859-1"),
        ("Größe", "utf-8", "no-such"),
        ("返品", "iso-2022-jp", "iso-2022-jp"),
    ],
)
def test_other_charsets(text, encoding, declared):
    raw = f"Subject: =?gb2312?B?zcu/7g==?=\nContent-Type: text/plain; charset={declared}\n\n"

    mail = reading.read(raw.encode() + text.encode(encoding))

    assert (mail.subject, mail.text, mail.problem) == ("退款", text, "")


@pytest.mark.parametrize(
    ("headers", "kind"),
    [
        ({"Auto_Submitted": "no"}, ""),
        ({"Auto_Submitted": "Auto-Replied; owner=x"}, "reply"),
        ({"X_Autoreply": "yes"}, "reply"),
        ({"Precedence": "bulk"}, "list"),
        ({"List_Id": "<news.example.com>"}, "list"),
        ({"Return_Path": "<>"}, "bounce"),
        ({"sender": "MAILER-DAEMON@example.com"}, "bounce"),
    ],
)
def test_mail_that_no_person_wrote(headers, kind):
    assert reading.read(a_mail("Hi", **headers).as_bytes()).automatic == kind


@pytest.mark.parametrize(
    ("signature", "sender"),
    [
        ("\nJane Miller | Office Manager\nAcme Ltd, 12 Dock St, Leeds LS10 1JF\nTel 0113 496 0123", "jm"),
        ("Priya Shah\nShah Design Ltd\n07700 900123", "Priya Shah info"),
        ("Ann", "ann.lee"),
        ("\n王小明\n示例贸易有限公司", "王小明 wxm"),
    ],
)
def test_a_signature_needs_no_farewell(signature, sender):
    assert own_words(f"Yes please\n{signature}", [], sender) == "Yes please"


@pytest.mark.parametrize(
    "words",
    [
        "Please send it to\nAnn Lee\n9 Elm Road\n555 010 0199",
        "My new address is below.\n\nAnn Lee\n9 Elm Road",
        "Ann Lee\n9 Elm Road",
        "Yes\nAnn\nActually no, wait",
        "Just this one\nSpeckled Teapot",
    ],
)
def test_a_name_does_not_make_a_signature_of_what_is_meant(words):
    assert own_words(words, [], "Ann Lee") == words
