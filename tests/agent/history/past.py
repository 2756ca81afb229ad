"""Short ways to a customer's past."""

from agent.assistant import Assistant
from agent.cases import thread_of
from agent.flows import Flows
from agent.flows.credit import v2
from agent.history.rewind import Rewind, cases_that_acted
from agent.history.steps import history, steps_of
from agent.history.turns import conversation_thread, turns_of
from tests.agent.flows.test_credit import RISKY, applies
from tests.agent.talk import Customer


def applicant(shop, flow=v2.FLOW):
    """Turn 12 is their yes, after which the materials subgraph asks for the first document."""
    customer = Customer(shop, flows=Flows([flow]), signed_email="ann@example.com")
    applies(customer, **RISKY)
    return customer


def steps(customer, case=None):
    case = case or customer.case
    return steps_of(case.id, history(customer.saver, thread_of(case.id)))


def turns(customer):
    return turns_of(
        customer.saver, history(customer.saver, conversation_thread(customer.conversation)), {}, ""
    )


def path(steps):
    return [step.node for step in steps if step.kind == "ran"]


def rewind(customer, to):
    assistant = Assistant(customer.conversation, customer.flows, customer.saver, customer.ports)
    acted = cases_that_acted(key.split(":") for key in customer.ports.ledger.effects)
    rewound = Rewind(assistant, str(to), acted).carry_out(str(next(customer.ids)))
    customer.turn = rewound.turn
    customer.reports |= {report.case.id: report for report in rewound.turn.cases}
    return rewound
