from chat.reports.admin import dashboard, missed, wording  # noqa: F401
