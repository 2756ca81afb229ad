"""Where the modules of earlier releases are now. An old name imports the very same module object."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from types import CodeType, ModuleType
from typing import Any, cast

# In alphabetical order. A package's row covers all that is in it and has no row of its own.
MOVED = {
    "agent.answering": "agent.answers",
    "agent.answering.grounding": "agent.answers.checks",
    "agent.completion": "agent.understanding.completion",
    "agent.dialogue.migrating": "agent.dialogue.migration",
    "agent.dialogue.planning": "agent.dialogue.plans",
    "agent.flows.credit.scoring": "agent.flows.credit.scorecard",
    "agent.flows.focus": "agent.focus",
    "agent.flows.sales.presenting": "agent.flows.sales.presenter",
    "agent.history.dry": "agent.history.dry_run",
    "agent.history.editing": "agent.history.edits",
    "agent.ports.guesses": "agent.ports.attempts",
    "agent.understanding.choices.picking": "agent.understanding.choices.picks",
    "agent.understanding.choices.variants": "agent.flows.orders.wishes.wish",
    "agent.understanding.local.actions": "agent.understanding.local.cues",
    "agent.understanding.local.advice": "agent.understanding.local.case_readers",
    "agent.understanding.local.digression": "agent.understanding.local.case_readers",
    "agent.understanding.local.giving": "agent.understanding.local.case_readers",
    "agent.understanding.local.reading": "agent.understanding.local.understander",
    "agent.understanding.local.repair": "agent.understanding.local.case_readers",
    "agent.understanding.local.replies": "agent.understanding.local.case_readers",
    "agent.understanding.local.requests": "agent.understanding.local.request_readers",
    "agent.understanding.local.revising": "agent.understanding.choices.revisions",
    "agent.understanding.local.smalltalk": "agent.understanding.local.request_readers",
    "agent.understanding.local.splitting": "agent.understanding.local.spans",
    "agent.understanding.opening": "agent.first_message",
    "agent.understanding.phrasing": "agent.understanding.patterns",
    "agent.understanding.training": "agent.understanding.regression",
    "chat.access": "chat.web.access",
    "chat.admin": "chat.console",
    "chat.admin.acting": "chat.console.actions",
    "chat.admin.showing": "chat.console.display",
    "chat.agent": "chat.runtime.assistant",
    "chat.analyst": "chat.console.analyst",
    "chat.api": "chat.web.api",
    "chat.api.callers": "chat.web.callers",
    "chat.approvals": "chat.runtime.approvals",
    "chat.attachments": "chat.web.attachments",
    "chat.body_limit": "chat.web.body_limit",
    "chat.checkpoints": "chat.runtime.checkpoints",
    "chat.compression": "chat.encryption.compression",
    "chat.counters": "chat.upkeep.counters",
    "chat.enquiries": "chat.desk.enquiries",
    "chat.errors": "chat.web.errors",
    "chat.flows": "chat.runtime.flows",
    "chat.health": "chat.upkeep.health",
    "chat.hub": "chat.realtime.hub",
    "chat.inbox": "chat.runtime.inbox",
    "chat.limits": "chat.web.limits",
    "chat.locks": "chat.runtime.locks",
    "chat.logs": "chat.upkeep.logs",
    "chat.metrics": "chat.upkeep.metrics",
    "chat.middleware": "chat.web.middleware",
    "chat.milestones": "chat.runtime.hooks",
    "chat.news": "chat.realtime.news",
    "chat.page": "chat.web.page",
    "chat.ports.guesses": "chat.ports.attempts",
    "chat.ports.shelf": "chat.console.analyst.results",
    "chat.presence": "chat.upkeep.processes",
    "chat.publishing": "chat.runtime.publication",
    "chat.ratings": "chat.web.ratings",
    "chat.ratings.asking": "chat.web.ratings.invitations",
    "chat.rendering": "chat.runtime.markdown",
    "chat.reports": "chat.console.reports",
    "chat.reports.teaching": "chat.console.reports.understander",
    "chat.runner": "chat.runtime.runner",
    "chat.signals": "chat.runtime.shop_signals",
    "chat.sql": "chat.models.sql",
    "chat.storage": "chat.upkeep.storage",
    "chat.storage.files": "chat.files.store",
    "chat.storage.places": "chat.files.places",
    "chat.storage.pruning": "chat.upkeep.storage.retention",
    "chat.sweeper": "chat.runtime.sweeper",
    "chat.takeover": "chat.desk.takeover",
    "chat.tasks": "chat.runtime.tasks",
    "chat.team": "chat.desk",
    "chat.team.admin": "chat.console.saved_replies",
    "chat.team.presence": "chat.realtime.presence",
    "chat.team.waiting": "chat.desk.reminders",
    "chat.timers": "chat.runtime.timers",
    "chat.trace": "chat.console.trace",
    "chat.trace.drawing": "chat.console.trace.diagrams",
    "chat.trace.reading": "chat.console.trace.timeline",
    "chat.trace.rewinding": "chat.console.trace.rewinds",
    "chat.trace.templatetags.tracing": "chat.console.trace.templatetags.trace",
    "chat.trace.travelling": "chat.console.trace.replays",
    "chat.transcript": "chat.runtime.transcript",
    "chat.tuning": "chat.console.rules",
    "chat.turn_saver": "chat.runtime.checkpoints",
    "chat.valkey": "chat.runtime.valkey",
    "chat.versions": "chat.upkeep.versions",
    "chat.webhooks": "chat.desk.webhooks",
    "chat.webhooks.posting": "chat.desk.webhooks.request",
    "chat.webhooks.sending": "chat.desk.webhooks.attempts",
    "chat.websocket": "chat.web.websocket",
    "chat.widget": "chat.web.widget",
    "config.local.preparing": "config.local.preparation",
    "config.threads": "config.celery",
    "shop.admin.cells": "shop.cells",
    "shop.builtin": "shop.backends.builtin",
    "shop.drafts": "shop.backends.builtin.drafts",
    "shop.effects": "shop.backends.effects",
    "shop.imports.exporting": "shop.imports.exports",
    "shop.imports.files.encoding": "shop.encoding",
    "shop.imports.files.opening": "shop.imports.files.formats",
    "shop.imports.files.worksheet": "shop.imports.files.workbook",
    "shop.imports.grouping": "shop.imports.groups",
    "shop.imports.importing": "shop.imports.job",
    "shop.imports.layouts.layout": "shop.imports.layout",
    "shop.imports.reading": "shop.imports.reader",
    "shop.imports.saving": "shop.imports.storage",
    "shop.imports.saving.staging": "shop.imports.storage.staging_tables",
    "shop.in_memory": "shop.backends.in_memory",
    "shop.knowledge.indexing": "shop.knowledge.search_index",
    "shop.knowledge.loading": "shop.knowledge.bulk",
    "shop.records": "shop.backends.builtin.records",
    "shop.remote": "shop.backends.remote",
    "shop.rules": "shop.backends.rules",
    "shop.settling": "shop.backends.builtin.marks",
}


def new_name(name: str, table: Mapping[str, str] = MOVED) -> str:
    package, _, last = name.rpartition(".")
    return table.get(name) or (f"{new_name(package, table)}.{last}" if package else name)


class Aliases:
    """A finder and loader, in the sense of `importlib`, for the old names in a table."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self.table = table

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        new = new_name(name, self.table)
        real = find_spec(new) if new != name else None
        return real and spec_from_file_location(name, real.origin, loader=cast(Any, self))

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(new_name(module.__name__, self.table))

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        spec: Any = find_spec(new_name(name, self.table))
        return spec.loader.get_code(spec.name)


def _under_new_package(name: str) -> str:
    package, _, last = name.rpartition(".")
    return f"{new_name(package)}.{last}"


# First, or a file in a package that has moved would be loaded a second time under its old name.
sys.meta_path.insert(0, Aliases(MOVED))
# `from old_package import module` asks for the module under the package's new name. A real one wins.
sys.meta_path.append(Aliases({_under_new_package(old): new for old, new in MOVED.items()}))
