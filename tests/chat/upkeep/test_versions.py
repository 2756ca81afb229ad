from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from agent.flows import Flows
from agent.flows.credit import v1, v2
from agent.flows.graph import CaseGraph
from agent.flows.state import CaseState
from chat.upkeep import versions
from tests.chat.applicant import Applicant

V1, V2 = "agent.flows.credit.v1", "agent.flows.credit.v2"


def run(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue()


def test_a_deploy_that_would_strand_a_case_is_refused_by_its_name(deploy):
    deploy(V1)
    applicant = Applicant().goes_as_far_as("materials/ask_document")

    deploy(V1, V2)
    assert "must stay" in run("versions")

    deploy(V2)
    with pytest.raises(CommandError, match=f"version 1 of credit is not installed: {applicant.case['id']}"):
        run("prepare")


def test_a_step_or_a_state_field_that_is_gone_strands_a_case(deploy):
    deploy(V2)
    Applicant().goes_as_far_as("materials/ask_document")
    renamed, forgetful, inner = CaseGraph(CaseState), CaseGraph(CaseState), CaseGraph(CaseState)
    inner.add_node("ask_document", lambda state: {}).set_entry_point("ask_document")
    renamed.add_node("papers", inner.compile()).set_entry_point("papers")
    forgetful.add_node("materials", inner.compile()).set_entry_point("materials")

    def causes(graph):
        return " ".join(problem.why for problem in versions.stranded(Flows([replace(v2.FLOW, graph=graph)])))

    assert causes(v1.FLOW.graph) == ""
    assert "no longer has the step materials/ask_document" in causes(renamed)
    assert "no longer has the state address, amount" in causes(forgetful)


def test_waiting_cases_are_migrated_after_a_dry_run(deploy):
    deploy(V1)
    moving = Applicant().goes_as_far_as("materials/ask_document")
    staying = Applicant().goes_as_far_as("materials/review")
    deploy(V1, V2)

    assert "1 would move to version 2; 1 staying" in run("migrate_cases", "credit", "--dry-run")
    assert not moving.standing()["busy"]

    run("migrate_cases", "credit")
    moving.waits()
    assert versions.in_use() == {("credit", 1): 1, ("credit", 2): 1}
    moving.goes_as_far_as("materials/review")
    assert (moving.documents_sent, staying.documents_sent) == (3, 2)
