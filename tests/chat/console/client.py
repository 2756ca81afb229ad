"""An operator at the console's pages, in the test's own process."""

from django.contrib.auth.models import Group, User
from django.db.models.functions import Now
from django.test import Client

from chat.desk import tasks, timers
from chat.desk.models import Timer
from chat.models import Approval


class Teammate(Client):
    def __init__(self, name, role):
        super().__init__()
        self.user = User.objects.create(
            username=name.lower(), first_name=name, email=f"{name.lower()}@example.com", is_staff=True
        )
        self.user.groups.add(Group.objects.get(name=role))
        self.force_login(self.user)

    def reads(self, path):
        page = self.get(f"/admin/{path}")
        assert page.status_code == 200
        return page.text

    def decides(self, customer, decision, **fields):
        url = f"/admin/{page_of(customer)}"
        return self.post(url, {"decision": decision, **fields}, follow=True)

    def does(self, customer, action, **fields):
        return self.post(f"/admin/chat/conversation/{customer.id}/act", {"action": action, **fields})

    def comes_online(self):
        self.reads("chat/conversation/pulse")


def approval_of(customer):
    return Approval.objects.filter(conversation=customer.id).latest("pk")


def page_of(customer):
    return f"chat/approval/{approval_of(customer).pk}/change/"


def fire(*kinds):
    """What the scheduler and a worker do once the time of these timers has come."""
    Timer.objects.filter(kind__in=kinds).update(due_at=Now())
    while leases := timers.take_due():
        for lease in leases:
            tasks.fire(*lease)
