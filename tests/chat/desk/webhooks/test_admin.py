import pytest
from django.contrib.auth.models import Permission, User

from chat.desk.webhooks.models import Delivery
from tests.chat.desk.webhooks.test_delivery import hand_off

LOG = "/admin/webhooks/delivery/"


@pytest.fixture
def failed(receiver, deliver):
    receiver.answers = [(410, {})]
    hand_off()
    deliver()
    return Delivery.objects.get()


def sign_in(client, *permissions):
    operator = User.objects.create_user("olga", is_staff=True)
    operator.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(operator)


def test_the_log_shows_each_attempt_and_the_payload_but_not_the_url(client, failed):
    sign_in(client, "view_delivery")

    assert failed.webhook_id in client.get(LOG, {"q": failed.webhook_id}).text
    page = client.get(f"{LOG}{failed.pk}/change/").text
    assert ">410<" in page and str(failed.conversation_id) in page
    assert "token=private" not in page


@pytest.mark.parametrize(("permission", "tries"), [("resend_delivery", 2), ("view_delivery", 1)])
def test_resending_needs_its_permission_and_keeps_the_id(
    client, failed, receiver, deliver, permission, tries
):
    sign_in(client, "view_delivery", permission)

    client.post(LOG, {"action": "resend", "_selected_action": [failed.pk]})
    deliver()

    assert receiver.ids == [failed.webhook_id] * tries


def test_the_log_reads_in_chinese(client, failed):
    sign_in(client, "view_delivery")

    assert "最近一次响应" in client.get(LOG, headers={"Accept-Language": "zh-CN"}).text
