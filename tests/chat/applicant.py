"""A signed-in customer who applies for more credit than policy grants alone."""

import time
from itertools import count

import jwt
from django.conf import settings

from tests.chat.in_process import Customer

ANSWERS = {
    "amount": "5000",
    "months": "6",
    "full_name": "Ann Lee",
    "phone": "555 010 0199",
    "address": "12 Example Street, Springfield",
    "housing": "I rent it",
    "employment": "Employed",
    "job_years": "1",
    "income": "1500",
    "debts": "400",
    "confirm": "yes",
}
PDF = b"%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\nstartxref\n9\n%%EOF\n"


class Applying:
    """For any `tests.client.Customer`."""

    documents_sent = 0

    def attaches(self):
        file = self.http.post(
            f"/{self.id}/attachments", files={"file": ("proof.pdf", PDF)}
        ).raise_for_status()
        self.sends("", files=[file.json()["id"]])
        self.documents_sent += 1

    def answers(self):
        """Without waiting for the reply."""
        asking = self.case["asking"]
        self.attaches() if asking == "upload" else self.sends(ANSWERS[asking])

    def goes_as_far_as(self, place):
        """A step, or a value that it asks for."""
        if not self.standing()["cases"]:
            self.says("I want to pay in instalments")
        for _ in range(len(ANSWERS) + 10):
            if place in (self.case["current_step"], self.case["asking"]):
                return self
            self.answers()
            self.waits()
        raise AssertionError(f"It never came to {place}: {self.bubbles()[-3:]}")


def identity(email, secret):
    return jwt.encode({"email": email, "exp": time.time() + 600}, secret)


class Applicant(Applying, Customer):
    numbers = count(1)

    def __init__(self):
        self.email = f"applicant{next(self.numbers)}@example.com"
        self.identity = identity(self.email, settings.STILLHERE_IDENTITY_SECRET)
        super().__init__(identity=self.identity)
