import pytest
from django.urls import reverse

from shop.knowledge.models import Article, Posting

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_encoder")]

ADD = "admin:knowledge_article_add"


def test_anyone_can_read_an_article_and_nothing_in_it_can_run(client):
    body = "**Bold** <script>alert(1)</script> <a onclick=alert(2) style=x href=javascript:alert(3)>a</a>"
    article = Article.objects.create(title="<i>Returns</i>", body=body)

    page = client.get(article.get_absolute_url())

    assert "<strong>Bold</strong>" in page.text and "&lt;i&gt;Returns" in page.text
    assert "alert" not in page.text and "style=" not in page.text
    assert page["Content-Security-Policy"].startswith("default-src 'none'")


def test_a_chinese_article_has_a_chinese_page(client):
    page = client.get(Article.objects.create(title="退货", body="可以退货。").get_absolute_url())

    assert '<html lang="zh-Hans">' in page.text and "咨询客服" in page.text


def test_an_unknown_article_is_not_found(client):
    assert client.get(f"/help/{10**30}").status_code == 404


def test_an_operator_writes_edits_and_deletes_an_article(admin_client, titles):
    admin_client.post(reverse(ADD), {"title": "Engraving", "body": "Engraving takes a week."})
    assert titles("engraving") == ["Engraving"]
    pk = Article.objects.get().pk

    change = reverse("admin:knowledge_article_change", args=[pk])
    admin_client.post(change, {"title": "Monograms", "body": "A monogram takes a week."})
    assert (titles("engraving"), titles("monogram")) == ([], ["Monograms"])

    delete = reverse("admin:knowledge_article_delete", args=[pk])
    assert "Monograms" in admin_client.get(delete).text
    admin_client.post(delete, {"post": "yes"})
    assert not Article.objects.exists() and not Posting.objects.exists()


def test_a_title_that_is_taken_is_refused_in_words(admin_client):
    Article.objects.create(title="Returns", body="Thirty days.")

    page = admin_client.post(reverse(ADD), {"title": "Returns", "body": "Sixty days."})

    assert "Another article has this title" in page.text
