"""The dashboard page."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from chat.console.base import SinglePage
from chat.console.display import whole_number
from chat.console.reports.figures import Figures
from chat.console.reports.models import Dashboard

PERIODS = (7, 30, 90)


@admin.register(Dashboard)
class DashboardAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        days = whole_number(request.GET.get("days", ""))
        figures = Figures(days if days in PERIODS else 30)
        return self.render(
            request,
            "console/reports/dashboard.html",
            periods=PERIODS,
            days=figures.days,
            conversations=figures.conversations(),
            approvals=figures.approvals(),
            team=figures.team(),
            ratings=figures.ratings(),
            tokens=figures.tokens(),
            losses=figures.losses(),
        )
