import pytest

from shop.knowledge.models import Article
from shop.knowledge.search import ArticleSearch

POLICY = "what is your return policy? | 退货政策是什么？"


@pytest.fixture
def ann(ann, db):
    Article.objects.create(title="Return policy", body="You can return an item within 30 days of delivery.")
    Article.objects.create(title="退货政策", body="签收后 30 天内可以退货。")
    return ann.elsewhere(knowledge=ArticleSearch())


def test_an_answer_cites_its_article_and_starts_nothing(ann):
    ann.says(POLICY)

    assert ann.heard("within 30 days | 30 天内")
    assert [source["title"] for source in ann.last["sources"]] == [ann.half("Return policy | 退货政策")]
    assert ann.cases == []


def test_with_no_article_it_says_so_and_offers_a_person(ann):
    ann.says("do you have a warranty? | 保修多久？")
    assert ann.heard("don't have any information | 没有找到相关信息")

    ann.says("yes | 确认")
    assert ann.turn.wants_person


def test_a_question_is_not_taken_for_the_reason_that_was_asked(ann):
    ann.says("refund 1042 | 订单1042退款", "ann@example.com", POLICY)

    assert ann.heard("within 30 days | 30 天内")
    assert ann.asked == "reason"
