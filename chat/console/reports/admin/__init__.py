from chat.console.reports.admin import dashboard, missed, wording  # noqa: F401
