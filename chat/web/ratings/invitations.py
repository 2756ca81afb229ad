"""A rating is asked for and given beside the dialogue. Its events are no messages, and wake no worker."""

from typing import TYPE_CHECKING, Any

from agent.wording import localise
from chat.models import Case
from chat.runtime.transcript import Transcript
from chat.web.ratings.models import Invitation

if TYPE_CHECKING:
    from agent.turn import Turn

ENDINGS = {Case.Status.DONE, Case.Status.REJECTED, Case.Status.DECLINED}


def invite(written: Transcript, turn: "Turn", **kwargs: Any) -> None:
    """After a request that came to an outcome. Not after a lookup, nor one that was dropped or passed on."""
    for report in turn.cases:
        if report.case.flow.acts and report.status in ENDINGS and not report.passed_to:
            # A finished case is reported again when word comes of it, say that its refund was paid.
            _, is_new = Invitation.objects.get_or_create(
                conversation=written.conversation, case_id=report.case.id
            )
            if is_new:
                data = localise({"case": report.case.id, "title": report.title}, turn.language)
                written.add(type="rating_request", data=data)
